package scene

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Parse reads a scene from whatever a user pastes: JSON, a link or its query.
func Parse(text string) (Scene, error) {
	if strings.HasPrefix(strings.TrimLeft(text, "\ufeff \t\r\n"), "{") {
		return FromJSON([]byte(text))
	}
	return FromQuery(text)
}

// foreignKeys belong to the page, or are added to links by the sites that pass
// them on, as are those that begin with "utm_".
var foreignKeys = []string{"controls", "autoplay", "embed", "fbclid", "gclid"}

// FromQuery reads a scene from a link, or from its query alone. The keys may
// follow "?" or "#".
func FromQuery(link string) (Scene, error) {
	if len(link) > MaxFile {
		return Scene{}, refuse("", "a link has at most %s bytes, not %s", Count(MaxFile), Count(len(link)))
	}
	keys := map[string]string{}
	for pair := range strings.SplitSeq(queryOf(strings.TrimSpace(link)), "&") {
		// A link copied out of HTML source has "&amp;".
		key, escaped, hasValue := strings.Cut(strings.TrimPrefix(pair, "amp;"), "=")
		if pair == "" || slices.Contains(foreignKeys, key) || strings.HasPrefix(key, "utm_") {
			continue
		}
		setting := &Setting{}
		if key != versionKey {
			var err error
			if setting, _, err = lookup(plainKey(key)); err != nil {
				return Scene{}, err
			}
		}
		if !hasValue && setting.IsSwitch() {
			escaped = "true"
		}
		unescape := url.PathUnescape
		if setting.kind.literal || formEncoded(escaped) {
			unescape = url.QueryUnescape
		}
		text, err := unescape(escaped)
		if err != nil {
			return Scene{}, refuse(key,
				"%s: the link is cut short or has a stray %%; write a percent sign as %%25", key)
		}
		keys[key] = text
	}
	return FromKeys(keys)
}

// queryOf drops the address, and a fragment that holds no keys.
func queryOf(link string) string {
	if at := strings.IndexAny(link, "?#="); at < 0 && strings.Contains(link, "/") {
		return ""
	} else if at >= 0 && link[at] != '=' {
		link = link[at:]
	}
	query, fragment, _ := strings.Cut(link, "#")
	if strings.Contains(fragment, "=") {
		query += "&" + strings.TrimPrefix(fragment, "?")
	}
	return strings.TrimPrefix(query, "?")
}

// formEncoded tells a value that a program escaped, where "+" is a space, from
// one typed into the address bar, where "x^2+y^2" means what it says. Browsers
// escape only spaces, quotes, angle brackets and what is not ASCII.
func formEncoded(escaped string) bool {
	for {
		_, rest, found := strings.Cut(escaped, "%")
		if !found || len(rest) < 2 {
			return false
		}
		if code, err := strconv.ParseUint(rest[:2], 16, 8); err == nil && code < 0x80 &&
			!strings.ContainsRune(` "'<>`, rune(code)) {
			return true
		}
		escaped = rest
	}
}

// Query returns the whole scene as the query of a link, without the "?".
func (s Scene) Query() string {
	var out strings.Builder
	out.WriteString(versionKey + "=" + strconv.Itoa(Version))
	for _, key := range s.Keys() {
		out.WriteString("&" + packed(key, s.keys[key]))
	}
	return out.String()
}

func escape(text string) string {
	const digits = "0123456789ABCDEF"
	var out strings.Builder
	for _, b := range []byte(text) {
		if isPlain(b, "-._~,:/=()*^") {
			out.WriteByte(b)
		} else {
			out.Write([]byte{'%', digits[b>>4], digits[b&15]})
		}
	}
	return out.String()
}

func isPlain(b byte, punctuation string) bool {
	return b >= '0' && b <= '9' || b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' ||
		strings.IndexByte(punctuation, b) >= 0
}

// mostInALink is the size of the largest scene that is worth trying to compress into a link. No shell takes it either.
const mostInALink = 20 * MaxLink

// Link returns Query if it is short enough for an address. If it is not, the
// query is empty and the scene belongs in a file.
func (s Scene) Link() (query string, tooLong bool) {
	if s.Size() <= mostInALink {
		query = s.Query()
		if len(query) <= MaxLink {
			return query, false
		}
	}
	return "", true
}

// CommandLine returns the command that runs the scene, written so that POSIX shells, PowerShell and cmd
// all read it alike. Data is named by its file, and the keys of the view are kept, so that the same
// flags serve mlsgd render. A scene that is too long for a command is named by its file too.
func (s Scene) CommandLine() string {
	rest := s.clone()
	delete(rest.keys, "data")
	delete(rest.keys, "dataname")
	if rest.Size() > mostInALink {
		return "mlsgd run scene.json"
	}
	words := []string{"mlsgd", "run"}
	if slices.ContainsFunc(rest.Keys(), func(key string) bool { return !isQuotable(rest.keys[key]) }) {
		words = append(words, `"`+rest.Query()+`"`)
	} else {
		for _, key := range rest.Keys() {
			words = append(words, "--"+key, shellWord(rest.keys[key]))
		}
	}
	if name, text := s.Data(); text != "" {
		words = append(words, "--data", shellWord(cmp.Or(name, "data.csv")))
	}
	return strings.Join(words, " ")
}

// isQuotable reports whether text stands for itself between double quotes, in every shell.
func isQuotable(text string) bool {
	return !strings.ContainsAny(text, "\"“”„$`\\%!") && !strings.ContainsFunc(text, unicode.IsControl)
}

func shellWord(text string) string {
	// PowerShell makes a list at a comma, and splits -a.b at the point.
	isBare := text[0] != '-' &&
		!slices.ContainsFunc([]byte(text), func(b byte) bool { return !isPlain(b, "-._:/") })
	switch {
	case isBare:
		return text
	case isQuotable(text):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" // a file's name, which no link can stand for
}
