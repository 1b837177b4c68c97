package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"
)

// The decoder is another library's, which is too slow to start for the program itself.
func TestAQRCodeScansAsItsText(t *testing.T) {
	const link, scale = "https://games.example.org/club/join/abcdefghijklmnopqrstuvwxyz", 4
	drawn, err := QRCode(link, false)
	rows := strings.Split(strings.TrimSuffix(drawn, "\n"), "\n")
	if err != nil || len(rows) > 20 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	photo := image.NewGray(image.Rect(0, 0, len([]rune(rows[0]))*scale, 2*len(rows)*scale))
	for y, row := range rows {
		for x, block := range []rune(row) {
			for half, lit := range []string{"▀█", "▄█"} {
				if strings.ContainsRune(lit, block) {
					draw.Draw(photo, image.Rect(0, 0, scale, scale).Add(image.Pt(x, 2*y+half).Mul(scale)), image.White, image.Point{}, draw.Src)
				}
			}
		}
	}
	if got, err := qr.Decode(photo); got != link {
		t.Errorf("it scans as %q (%v)", got, err)
	}

	file, _ := QRCodePNG(link)
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := qr.Decode(picture); got != link {
		t.Errorf("the picture scans as %q (%v)", got, err)
	}
}
