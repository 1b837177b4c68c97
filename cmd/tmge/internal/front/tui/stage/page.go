package stage

// page is a screen to read, which any key or click closes.
type page struct {
	stage *Stage
	title string
	draw  func(*Frame)
}

// NewPage returns a screen that only shows what draw draws.
func NewPage(s *Stage, title string, draw func(*Frame)) Screen { return &page{s, title, draw} }

func (p *page) Key(key Key) {
	if !key.Is(WheelUp, WheelDown) {
		p.stage.Pop()
	}
}

func (p *page) Draw(f *Frame) {
	f.Title, f.Keys = p.title, Hints("Esc back")
	f.OnClick(p.stage.Pop)
	p.draw(f)
}
