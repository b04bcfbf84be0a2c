package scene_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"mlsgd/core/scene"
)

// format1.json holds links and files that the first release wrote, each with the value that it gave at a point.
func TestScenesOfFormat1KeepTheirMeaning(t *testing.T) {
	var cases []struct {
		Scene string
		At    []float64
		F     float64
	}
	file, err := os.ReadFile("testdata/format1.json")
	if err != nil || json.Unmarshal(file, &cases) != nil || len(cases) == 0 {
		t.Fatal("no cases", err)
	}
	for _, c := range cases {
		// It is saved again in the present format, and must still be the same.
		plan, err := scene.Compile(parse(t, parse(t, c.Scene).Query()))
		if err != nil {
			t.Errorf("%s: %v", c.Scene, err)
			continue
		}
		f, _, err := plan.Evaluate(0, c.At)
		if err != nil || math.Abs(f-c.F) > 1e-12*math.Abs(c.F) {
			t.Errorf("%s: f is %v, and was %v; %v", c.Scene, f, c.F, err)
		}
	}
}

func TestAnUpgradeAddsOnlyWhatIsNeeded(t *testing.T) {
	for link, want := range map[string]string{
		"v=1&formula=a*x^2":                 "v=2&formula=a*x^2",
		"v=1&formula=h(x)":                  "v=2&formula=h(x)&syntax=1",
		"formula=h(x)":                      "v=2&formula=h(x)",
		"v=1&formula=sinc(x)":               "v=2&formula=sinc(x)",
		"v=1&lesson=4":                      "v=2&lesson=layers",
		"v=1&data=t,y%0A1,2%0A2,5%0A3,6%0A": "v=2&data=t,y%0A1,2%0A2,5%0A3,6%0A",
	} {
		if got := parse(t, link).Query(); got != want {
			t.Errorf("%s became %s", link, got)
		}
	}
}

const russianLesson = `{"title": "Градиентный спуск", "text": "Градиентный спуск идёт только вниз, поэтому каждая ` +
	`частица заканчивает путь в той долине, где начала. Из тысячи случайных стартов лишь немногие попадают в две самые ` +
	`глубокие. Заменим каждую высоту средним по её окрестности: мелкая рябь исчезнет, а общая форма останется.", ` +
	`"try": "Увеличьте шаг. Длинные шаги вытряхивают частицы из крутых внешних долин, но дойдёт ли их больше?", ` +
	`"scene": {"preset": "stuck"}}`

func TestACourseIsCompressedInALink(t *testing.T) {
	course := parse(t, `{"lessons": [`+strings.Repeat(russianLesson+",", 4)+russianLesson+`]}`)
	query, tooLong := course.Link()
	if tooLong || !parse(t, query).Equal(course) {
		t.Fatalf("the link is %q", query)
	}
	if _, err := scene.FromQuery(query[:len(query)-8]); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("a link that is cut short gives %v", err)
	}
}

func deflated(t testing.TB, text []byte) string {
	var packed bytes.Buffer
	writer, err := flate.NewWriter(&packed, flate.BestSpeed)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := writer.Write(text); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestALinkUnpacksOnlySoFar(t *testing.T) {
	_, err := scene.FromQuery("data.z=" + deflated(t, make([]byte, scene.MaxInflated+1)))
	if err == nil || !strings.Contains(err.Error(), "at most") {
		t.Error(err)
	}
}

func FuzzCompressedLink(f *testing.F) {
	f.Add(deflated(f, []byte("["+russianLesson+"]")), []byte(`[{"title": "a", "scene": {"formula": "h(x)"}}]`))
	f.Fuzz(func(t *testing.T, packed string, plain []byte) {
		for _, value := range []string{packed, deflated(t, plain)} {
			s, err := scene.FromQuery("v=1&lessons.z=" + value)
			checkAnyInput(t, s, err)
		}
	})
}
