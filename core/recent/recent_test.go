package recent

import (
	"errors"
	"testing"
	"testing/synctest"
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

func TestACallerDoesNotInheritAnothersError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache, gate := Cache[int, int]{Size: 1}, make(chan struct{})
		go func() {
			_, _ = cache.Get(1, func() (int, error) {
				<-gate
				return 0, errors.New("given up")
			})
		}()
		synctest.Wait()
		close(gate)
		if got, err := cache.Get(1, func() (int, error) { return 7, nil }); got != 7 || err != nil {
			t.Error(got, err)
		}
	})
}
