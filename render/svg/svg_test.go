package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"mlsgd/render"
	"mlsgd/render/internal/sampler"
)

func TestTextStaysTextAndMarksAreVectors(t *testing.T) {
	const hostile = `<script>alert("&")</script> ]]> =1+1`
	var file bytes.Buffer
	err := Write(&file, sampler.Width, sampler.Height, 1, hostile, func(c render.Canvas) {
		sampler.Draw(c)
		c.Clip(render.Rect{W: 50, H: 50}).Text(hostile+"\x00\xff", render.Point{X: 9, Y: 9}, render.TextStyle{Size: 9})
	})
	if err != nil {
		t.Fatal(err)
	}
	elements, text := map[string]int{}, ""
	for decoder := xml.NewDecoder(&file); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text += strings.TrimSpace(string(token))
		case xml.StartElement:
			elements[token.Name.Local]++
			for _, a := range token.Attr {
				if a.Name.Local != "href" && (strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf")) {
					t.Errorf("%s=%.80q", a.Name.Local, a.Value)
				}
			}
		}
	}
	if strings.Count(text, hostile) != 2 || !strings.Contains(text, "‖∇f‖ ≤ 10⁻³") {
		t.Error(text)
	}
	if elements["script"] != 0 || elements["use"] < 19000 || elements["image"] != 4 {
		t.Error(elements)
	}
}
