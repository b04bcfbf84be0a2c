package recent

import (
	"errors"
	"testing"
)

func TestTheLastFewResultsAreKeptAndErrorsAreNot(t *testing.T) {
	cache, built := Cache[rune, rune]{Size: 2}, ""
	for _, key := range "abaca!!ab" {
		got, err := cache.Get(key, func() (rune, error) {
			built += string(key)
			if key == '!' {
				return key, errors.New("failed")
			}
			return key, nil
		})
		if got != key || (err != nil) != (key == '!') {
			t.Errorf("%c gave %c, %v", key, got, err)
		}
	}
	if built != "abc!!b" {
		t.Errorf("built %q", built)
	}
}
