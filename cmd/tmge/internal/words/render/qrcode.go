package render

import (
	"strings"

	"rsc.io/qr"
)

// QRCodePNG returns text as a QR code in a picture.
func QRCodePNG(text string) ([]byte, error) {
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return nil, err
	}
	return code.PNG(), nil
}

// QRCode draws text as a QR code for a terminal, two modules to a character. Without
// colour it is right on a dark background, and inverted on a light one.
func QRCode(text string, colour bool) (string, error) {
	const margin = 2 // half of the standard's, so that a link's code fits 24 rows
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return "", err
	}
	var drawn strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		var row strings.Builder
		for x := -margin; x < code.Size+margin; x++ {
			switch upperDark, lowerDark := code.Black(x, y), code.Black(x, y+1); {
			case upperDark && lowerDark:
				row.WriteString(" ")
			case upperDark:
				row.WriteString("▄")
			case lowerDark:
				row.WriteString("▀")
			default:
				row.WriteString("█")
			}
		}
		if colour {
			drawn.WriteString("\x1b[97;40m" + row.String() + "\x1b[m\n")
		} else {
			drawn.WriteString(row.String() + "\n")
		}
	}
	return drawn.String(), nil
}
