package panel

import (
	"errors"
	"fmt"
	"html"
	"strings"

	"github.com/atotto/clipboard"

	"mlsgd/render"
	"mlsgd/wasm/app"
	"mlsgd/wasm/app/panel/ui"
)

// defaultSite is where `go run serve.go` serves the page.
const defaultSite = "http://127.0.0.1:8080/"

var errNoClipboard = errors.New("other programs cannot see what is copied here: " +
	"on Linux that needs xclip, xsel or wl-clipboard")

// systemClipboard still copies from field to field where the system offers none.
type systemClipboard struct{ p *Panel }

func (c systemClipboard) Copy(text string) {
	if c.p.copied = text; clipboard.Unsupported {
		c.p.warn(errNoClipboard)
	} else if err := clipboard.WriteAll(text); err != nil {
		c.p.warn(fmt.Errorf("the clipboard refused the text: %w", err))
	}
}

func (c systemClipboard) Paste() string {
	if text, err := clipboard.ReadAll(); err == nil {
		return text
	}
	return c.p.copied
}

func (p *Panel) pasteScene() {
	if text := strings.TrimSpace(p.ui.Clipboard.Paste()); text != "" {
		p.send("", app.Command{Do: "open", Value: text})
	}
}

// openShare offers a link, an iframe and the command line.
func (p *Panel) openShare() {
	u, copied := &p.ui, ""
	snippet := func(c *ui.Column, title, text string) {
		c.Y += 6
		b := ui.Button{ID: "copy " + title, Label: "Copy", Click: func() {
			p.notice = notice{}
			if u.Clipboard.Copy(text); !p.notice.bad {
				copied = text
			}
		}}
		if copied == text {
			b.Label = "Copied"
		}
		p.heading(c, title, b)
		const mostLines, mostLetters = 3, 600
		t := u.Quiet()
		lines := render.Wrap(fmt.Sprintf("%.*s", mostLetters, text), t, c.W-20)
		if len(lines) > mostLines {
			lines = append(lines[:mostLines-1], lines[mostLines-1]+lines[mostLines])
		}
		box := c.Take(float64(len(lines))*18 + 14)
		u.Plate(box, u.Tint(u.Theme.Ink, 0.03), u.Theme.Grid)
		rows := ui.Column{X: box.X + 10, Y: box.Y + 7, W: box.W - 20}
		for _, line := range lines {
			u.Label(rows.Take(18), line, t)
		}
	}
	u.Open(ui.Popup{Title: "Share this scene", Width: 580, Content: func(c *ui.Column) {
		if p.state.LinkTooLong {
			u.Paragraph(c, "This scene is too large for a link. Save it as a scene file, "+
				"or export it as one offline page.", u.Plain())
		} else {
			u.Field(p.labelled(c, "Site", "Where you have published the page. Links start with this address."),
				textField("site", &p.site, defaultSite))
			link := p.linkTo(p.state.Query)
			if strings.HasPrefix(link, defaultSite) {
				u.Paragraph(c, "This address works only on this computer. For students, put the folder public/ on any web host "+
					"and type its address here, or export the scene as HTML.", u.Quiet())
			}
			snippet(c, "Link", link)
			const frame = `<iframe src="%s" title="%s" loading="lazy" style="width:100%%;height:520px;border:0"></iframe>`
			snippet(c, "Embed as an iframe", fmt.Sprintf(frame, html.EscapeString(link), html.EscapeString(p.state.Title)))
		}
		snippet(c, "Command line", p.state.CommandLine)
	}})
}

// linkTo is a scene's address on the site, whatever scene the site's address held.
func (p *Panel) linkTo(query string) string {
	site := strings.TrimSpace(p.site)
	if end := strings.IndexAny(site, "?#"); end >= 0 {
		site = site[:end]
	}
	if site == "" {
		site = defaultSite
	}
	return site + "?" + query
}

// textField is a field that keeps a string up to date.
func textField(id string, text *string, placeholder string) ui.Field {
	keep := func(typed string) { *text = typed }
	return ui.Field{
		ID: id, Value: *text, Placeholder: placeholder,
		Typing: keep, Revert: keep, Apply: func(string) bool { return true },
	}
}
