package main

import (
	"fmt"
	"math"
)

// figure is one measured number, with the band that it must lie in.
type figure struct {
	name             string
	value, low, high float64
	// unit follows each number, as "%" does.
	unit string
}

func between(name string, value, low, high float64, unit string) figure {
	return figure{name, value, low, high, unit}
}

func atLeast(name string, value, low float64, unit string) figure {
	return between(name, value, low, math.Inf(1), unit)
}

func atMost(name string, value, high float64, unit string) figure {
	return between(name, value, math.Inf(-1), high, unit)
}

func (f figure) holds() bool { return f.value >= f.low && f.value <= f.high }

func (f figure) band() string {
	switch {
	case math.IsInf(f.high, 1):
		return fmt.Sprintf("at least %g%s", f.low, f.unit)
	case math.IsInf(f.low, -1):
		return fmt.Sprintf("at most %g%s", f.high, f.unit)
	}
	return fmt.Sprintf("%g to %g%s", f.low, f.high, f.unit)
}

// printFigures prints a line for each figure, and reports whether all are within their bands.
func printFigures(figures ...figure) (passed bool) {
	passed = true
	for _, f := range figures {
		verdict := "ok"
		if !f.holds() {
			verdict, passed = "FAILS", false
		}
		fmt.Printf("%-64s %9s  %-16s %s\n", f.name, fmt.Sprintf("%.2f%s", f.value, f.unit), f.band(), verdict)
	}
	return passed
}
