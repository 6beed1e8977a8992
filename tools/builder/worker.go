package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"sync"
)

// serve answers Bazel's multiplex worker protocol until the input or ctx ends.
// Nothing that an action reads or computes is kept for the next.
func serve(ctx context.Context, in io.Reader, out io.Writer) {
	ctx, cancel := context.WithCancel(ctx)
	w := &worker{out: out, running: map[string]*job{}}
	requests := make(chan request)
	go readRequests(bufio.NewReader(in), requests)
	// No compiler may outlive the worker and write an output later.
	defer w.jobs.Wait()
	defer cancel()
	for {
		select {
		case <-ctx.Done():
			return
		case r, open := <-requests:
			if !open {
				return
			}
			w.start(ctx, r)
		}
	}
}

type worker struct {
	out     io.Writer
	jobs    sync.WaitGroup
	lock    sync.Mutex
	running map[string]*job // By output.
}

type job struct {
	cancel context.CancelFunc
	done   chan struct{}
}

// start runs a request. Bazel leaves the jobs of an interrupted build running, so one that still
// writes the same output is ended first.
func (w *worker) start(ctx context.Context, r request) {
	var output string
	if i := slices.IndexFunc(r.args, func(arg string) bool { return strings.HasPrefix(arg, "-output=") }); i >= 0 {
		output = r.args[i]
	}
	ctx, cancel := context.WithCancel(ctx)
	current := &job{cancel, make(chan struct{})}
	w.lock.Lock()
	abandoned := w.running[output]
	w.running[output] = current
	w.lock.Unlock()

	w.jobs.Go(func() {
		defer close(current.done)
		defer cancel()
		if abandoned != nil {
			abandoned.cancel()
			<-abandoned.done
		}
		var log bytes.Buffer
		code := perform(ctx, r.args, &log)
		w.lock.Lock()
		defer w.lock.Unlock()
		if w.running[output] == current {
			delete(w.running, output)
		}
		w.out.Write(encodeResponse(r.id, code, log.Bytes()))
	})
}

// The protocol is two small protobuf messages. Reading them here keeps the builder free of
// dependencies, and Bazel writes them several times faster than their JSON form.
const (
	argumentsTag = 1<<3 | 2
	exitCodeTag  = 1 << 3
	outputTag    = 2<<3 | 2
	requestIDTag = 3 << 3
)

type request struct {
	id   uint64
	args []string
}

func readRequests(in *bufio.Reader, requests chan<- request) {
	defer close(requests)
	for {
		size, err := binary.ReadUvarint(in)
		if err != nil {
			return
		}
		message := make([]byte, size)
		if _, err := io.ReadFull(in, message); err != nil {
			return
		}
		requests <- decodeRequest(message)
	}
}

func decodeRequest(message []byte) (r request) {
	for fields := bytes.NewBuffer(message); fields.Len() > 0; {
		tag, _ := binary.ReadUvarint(fields)
		value, _ := binary.ReadUvarint(fields)
		size := int(min(value, uint64(fields.Len())))
		switch {
		case tag == requestIDTag:
			r.id = value
		case tag == argumentsTag:
			r.args = append(r.args, string(fields.Next(size)))
		case tag&7 == 2:
			fields.Next(size)
		}
	}
	return r
}

func encodeResponse(id uint64, code int, log []byte) []byte {
	// Protobuf refuses a string that is not UTF-8, and a diagnostic may quote a Latin-1 line.
	log = bytes.ToValidUTF8(log, []byte("\uFFFD"))
	message := binary.AppendUvarint([]byte{exitCodeTag}, uint64(code))
	message = binary.AppendUvarint(append(message, requestIDTag), id)
	message = append(binary.AppendUvarint(append(message, outputTag), uint64(len(log))), log...)
	return append(binary.AppendUvarint(nil, uint64(len(message))), message...)
}
