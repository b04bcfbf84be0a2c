package swarm

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"mlsgd/core/numeric"
)

// BlockSize cuts n particles into equal blocks, as many for each thread unless there is too little work to share.
// A block has at most so many particles, is small enough to send, and takes a step quickly enough to be interrupted.
func (r *Run) BlockSize(n, threads, most int) int {
	const lanes, mostNumbers = 8, 1 << 18
	const longestStep, worthSharing = 4e7, 1e7 // nanoseconds
	work := r.StepWork()
	worthwhile := int(worthSharing / work / float64(max(r.Steps(), 1)))
	most = min(most, mostNumbers/(2*r.Landscape.Dim+r.plan.Slots), int(longestStep/work))
	blocks := numeric.DivideUp(n, max(lanes, min(most, max(numeric.DivideUp(n, threads), worthwhile))))
	if blocks > threads {
		blocks = numeric.DivideUp(blocks, threads) * threads
	}
	return numeric.DivideUp(numeric.DivideUp(n, max(blocks, 1)), lanes) * lanes
}

// fitsCache is about how many particles' columns stay in the processor's cache, where they step fastest.
func (r *Run) fitsCache() int {
	const numbers, fewest, most, wholeGroups = 1 << 15, 64, 4096, ^31
	return min(max(numbers/(2*r.Landscape.Dim+r.plan.Slots)&wholeGroups, fewest), most)
}

// Finisher takes the n particles from first on to the end of a run, and tells each step that they reach on the way.
type Finisher func(ctx context.Context, first, n int, reached func(step int)) (*Block, error)

// Finish runs n particles, numbered from first, to the end on some threads (0: every core).
// It hands the blocks to each in order and keeps only a few at a time, so memory does not grow
// with the swarm. progress, if not nil, is told from any goroutine of particle-steps just done.
func (r *Run) Finish(
	ctx context.Context, first, n, threads int, each func(*Block) error, progress func(done int),
) error {
	return r.FinishWith(ctx, r.FinishHere, first, n, threads, each, progress)
}

// FinishWith is Finish with the work left to a finisher, so many blocks at a time.
func (r *Run) FinishWith(
	ctx context.Context, finish Finisher, first, n, threads int, each func(*Block) error, progress func(done int),
) error {
	threads = cmp.Or(threads, runtime.GOMAXPROCS(0))
	size := r.BlockSize(n, threads, r.fitsCache())
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(threads)
	turn := make(chan struct{}) // closed when all earlier blocks are handed over
	close(turn)
	for from := first; from < first+n && ctx.Err() == nil; from += size {
		mine, next := turn, make(chan struct{})
		turn = next
		group.Go(func() error {
			count, counted := min(size, first+n-from), 0
			b, err := finish(ctx, from, count, func(step int) {
				if progress != nil {
					progress((step - counted) * count)
				}
				counted = step
			})
			if err != nil {
				return err
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-mine:
			}
			if err := each(b); err != nil {
				return err
			}
			close(next)
			return nil
		})
	}
	cut := ctx.Err()
	return cmp.Or(group.Wait(), cut)
}

// FinishHere is the Finisher that works on its caller's goroutine.
func (r *Run) FinishHere(ctx context.Context, first, n int, reached func(step int)) (*Block, error) {
	b := r.Begin(first, n)
	return b, r.advanceInSlices(ctx, b, r.Steps(), reached)
}

// advanceInSlices is Advance in slices short enough to notice a cancellation.
func (r *Run) advanceInSlices(ctx context.Context, b *Block, to int, reached func(step int)) error {
	const slice = 100 * time.Millisecond
	for {
		if err := cmp.Or(ctx.Err(), r.AdvanceFor(b, to, slice)); err != nil {
			return err
		}
		if reached != nil {
			reached(b.Step)
		}
		if b.Step >= to {
			return nil
		}
	}
}

// AdvanceFor is Advance that stops short when its time is about up, so that no scene can make it long.
// It takes at least one step.
func (r *Run) AdvanceFor(b *Block, to int, slice time.Duration) error {
	const mostGrowth = 8
	deadline := time.Now().Add(slice)
	guess := float64(slice) / mostGrowth / (r.StepWork() * float64(max(b.N, 1)))
	for stride := guess; b.Step < min(to, r.Steps()); {
		// A stride ends with its layer, since the next one's steps may cost far more.
		layer, first := r.LayerAt(b.Step)
		began, from, end := time.Now(), b.Step, first+r.Layers[layer].Steps
		if err := r.moveAndNote(b, from+int(min(max(stride, 1), float64(min(to, end)-from)))); err != nil {
			return err
		}
		left := time.Until(deadline)
		if left < slice/4 {
			break
		}
		stride = float64(b.Step-from) * min(float64(left)/float64(time.Since(began)+1), mostGrowth)
		if b.Step == end {
			stride = guess
		}
	}
	return r.measure(b)
}

// Trace replays one particle, calling visit at its start and after each step that it takes.
func (r *Run) Trace(ctx context.Context, b *Block, visit func(*Block) error) error {
	for step := b.Step; step <= r.Steps() && b.Status[0] != Diverged; step++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.Advance(b, step); err != nil {
			return err
		}
		if err := visit(b); err != nil {
			return err
		}
	}
	return nil
}
