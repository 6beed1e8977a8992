package main

func (c *compiler) explain(diagnostics string) {}
