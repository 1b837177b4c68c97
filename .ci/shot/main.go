// Shot turns the output of `tmux capture-pane -e` into SVG. It draws block characters as
// rectangles, as terminals do, so that pictures made of them have no seams.
//
//	shot COLUMNS ROWS dark|light
package main

import (
	"fmt"
	"html"
	"image/color"
	"io"
	"log"
	"os"
	"strconv"

	uv "github.com/charmbracelet/ultraviolet"
)

const cellW, cellH, padding = 9, 18, 12

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: shot COLUMNS ROWS dark|light")
	}
	columns, _ := strconv.Atoi(os.Args[1])
	rows, _ := strconv.Atoi(os.Args[2])
	ink, paper := "#e4e4ec", "#0f0f16"
	if os.Args[3] == "light" {
		ink, paper = "#1f1f28", "#ffffff"
	}
	capture, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	screen := uv.NewScreenBuffer(columns, rows)
	uv.NewStyledString(string(capture)).Draw(screen, screen.Bounds())

	fmt.Printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans Mono" font-size="15">`,
		columns*cellW+2*padding, rows*cellH+2*padding)
	fmt.Printf(`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`, paper)
	for y := range rows {
		for x := range columns {
			if cell := screen.CellAt(x, y); cell != nil && cell.Width > 0 {
				drawCell(padding+x*cellW, padding+y*cellH, cell, hex(cell.Style.Fg, ink), hex(cell.Style.Bg, paper))
			}
		}
	}
	fmt.Println("</svg>")
}

func drawCell(x, y int, cell *uv.Cell, ink, paper string) {
	opacity, weight := 1.0, "normal"
	if cell.Style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	if cell.Style.Attrs&uv.AttrFaint != 0 {
		opacity = 0.6
	}
	if cell.Style.Attrs&uv.AttrBold != 0 {
		weight = "bold"
	}
	rect := func(top, height int, fill string, opacity float64) {
		fmt.Printf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s" opacity="%g"/>`, x, y+top, cell.Width*cellW, height, fill, opacity)
	}
	rect(0, cellH, paper, 1)
	switch cell.Content {
	case " ":
	case "█":
		rect(0, cellH, ink, opacity)
	case "░":
		rect(0, cellH, ink, opacity/3)
	case "▀":
		rect(0, cellH/2, ink, opacity)
	case "▄":
		rect(cellH/2, cellH/2, ink, opacity)
	case "▆":
		rect(cellH/4, cellH-cellH/4, ink, opacity)
	default:
		fmt.Printf(`<text x="%d" y="%d" fill="%s" opacity="%g" font-weight="%s">%s</text>`,
			x, y+14, ink, opacity, weight, html.EscapeString(cell.Content))
	}
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
