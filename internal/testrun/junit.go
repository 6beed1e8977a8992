package testrun

import (
	"cmp"
	"encoding/xml"
	"errors"
	"os"
	"regexp"
	"strings"
)

type result struct {
	Class   string `xml:"classname,attr"`
	Name    string `xml:"name,attr"`
	Time    string `xml:"time,attr,omitempty"`
	Failure *note  `xml:"failure"`
	Skipped *note  `xml:"skipped"`
}

type note struct {
	Message string `xml:"message,attr"`
}

type report struct {
	XMLName xml.Name `xml:"testsuites"`
	Suite   struct {
		Name     string   `xml:"name,attr"`
		Tests    int      `xml:"tests,attr"`
		Failures int      `xml:"failures,attr"`
		Results  []result `xml:"testcase"`
	} `xml:"testsuite"`
}

// XCTest names a test 'Suite.testIt' on Linux, and '-[Module.Suite testIt]' on a Mac.
var xctestEvent = regexp.MustCompile(`Test Case '(?:-\[)?(?:\S+\.)?([^.\s]+)[. ]([^.\s\]]+)\]?' (started|passed|failed|skipped)(?: \(([0-9.]+) seconds)?`)

// parseXCTest returns a result for each name. One that did not finish has failed.
func parseXCTest(output string, names []string) (results []result) {
	finished := map[string][]result{}
	var messages []string
	for line := range strings.Lines(output) {
		event := xctestEvent.FindStringSubmatch(line)
		if event == nil {
			if strings.Contains(line, ": error: ") || strings.Contains(line, "Test skipped") {
				messages = append(messages, strings.TrimSpace(line))
			}
			continue
		}
		one, said := result{Time: event[4]}, &note{strings.Join(messages, "\n")}
		switch messages = nil; event[3] {
		case "started":
			continue
		case "failed":
			one.Failure = said
		case "skipped":
			one.Skipped = said
		}
		finished[event[1]+"/"+event[2]] = append(finished[event[1]+"/"+event[2]], one)
	}
	for _, name := range names {
		short := name[strings.LastIndexByte(name, '.')+1:]
		one := result{Failure: &note{"The process ended before this test did."}}
		if len(finished[short]) > 0 {
			one, finished[short] = finished[short][0], finished[short][1:]
		}
		one.Class, one.Name, _ = strings.Cut(name, "/")
		results = append(results, one)
	}
	return results
}

func readJUnit(file string) ([]result, error) {
	var read report
	text, err := os.ReadFile(file)
	if err == nil {
		err = xml.Unmarshal(text, &read)
	}
	return read.Suite.Results, err
}

func (r *run) writeJUnit() error {
	var written report
	written.Suite.Name, written.Suite.Tests, written.Suite.Results = r.Label, len(r.results), r.results
	for _, one := range r.results {
		if one.Failure != nil {
			written.Suite.Failures++
		}
	}
	text, err := xml.MarshalIndent(written, "", "  ")
	return errors.Join(err, os.WriteFile(cmp.Or(os.Getenv("XML_OUTPUT_FILE"), os.DevNull), append([]byte(xml.Header), text...), 0o644))
}
