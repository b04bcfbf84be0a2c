// Package recent remembers the last few results of costly functions.
package recent

import (
	"slices"
	"sync"
)

// Cache keeps the Size results that were asked for last. It is safe across goroutines.
type Cache[K comparable, V any] struct {
	Size int

	mutex   sync.Mutex
	entries []entry[K, V] // newest first
}

type entry[K, V any] struct {
	key    K
	result func() (V, error)
}

// Get returns the result for a key, calling build if it has none. Callers of one key share one call,
// and those of other keys do not wait for it. An error is neither remembered nor shared, as it may
// only mean that the first caller gave up.
func (c *Cache[K, V]) Get(key K, build func() (V, error)) (V, error) {
	for {
		if value, shared, err := c.get(key, build); err == nil || !shared {
			return value, err
		}
	}
}

func (c *Cache[K, V]) get(key K, build func() (V, error)) (_ V, shared bool, _ error) {
	c.mutex.Lock()
	found, known := c.take(key)
	if !known {
		found = entry[K, V]{key, sync.OnceValues(build)}
	}
	c.entries = slices.Insert(c.entries, 0, found)
	c.mutex.Unlock()

	value, err := found.result()

	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err != nil {
		c.take(key)
	}
	c.entries = slices.Delete(c.entries, min(len(c.entries), c.Size), len(c.entries))
	return value, known, err
}

// take removes a key's entry and returns it.
func (c *Cache[K, V]) take(key K) (found entry[K, V], known bool) {
	i := slices.IndexFunc(c.entries, func(e entry[K, V]) bool { return e.key == key })
	if i < 0 {
		return found, false
	}
	found = c.entries[i]
	c.entries = slices.Delete(c.entries, i, i+1)
	return found, true
}
