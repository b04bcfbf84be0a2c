package formula

import (
	"runtime"
	"sync"
	"testing"
)

func longSum(first, terms int) Expr {
	sum := Var(0)
	for i := range terms {
		sum = Add(sum, Mul(Const(float64(first+i)), Var(1)))
	}
	return sum
}

func TestTheGraphForgetsOnlyWhatIsGone(t *testing.T) {
	const terms, rounds = 3000, 30
	runtime.GC()
	sweep()
	before, kept := len(graph.nodes), longSum(2, terms)
	for round := 1; round <= rounds; round++ {
		if gone := longSum(round*terms, terms); Size(gone) != Size(kept) {
			t.Fatalf("a sum has %d nodes, and one like it %d", Size(kept), Size(gone))
		}
		runtime.GC()
	}
	if longSum(2, terms) != kept {
		t.Error("a sum that was kept differs from the same sum built again")
	}
	if held, made := len(graph.nodes)-before, rounds*Size(kept); held > made/3 {
		t.Errorf("the graph still lists %d of %d nodes", held, made)
	}
}

func TestGoroutinesShareTheirNodes(t *testing.T) {
	var sums [4]Expr
	var all sync.WaitGroup
	for i := range sums {
		all.Go(func() { sums[i] = longSum(-5000, 2000) })
	}
	all.Wait()
	for _, sum := range sums {
		if sum != sums[0] {
			t.Fatal("two goroutines built different nodes for one sum")
		}
	}
}
