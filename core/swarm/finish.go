package swarm

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// BlockSize cuts n particles into equal blocks, as many for each thread, that fit the cache.
func (r *Run) BlockSize(n, threads int) int {
	const mostParticles, mostCells, lanes = 4096, 1 << 17, 16
	const stepWork = 2e7 // of a block, so that it can be interrupted
	dim := r.Landscape.Dim
	cells := 2*dim + r.plan.Slots
	most := max(min(mostParticles, mostCells/cells, int(stepWork/r.StepWork())), lanes)
	blocks := divideUp(divideUp(n, most), threads) * threads
	return divideUp(divideUp(n, max(blocks, 1)), lanes) * lanes
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// Finish runs n particles, numbered from first, to the end on some threads (0: every core).
// It hands the blocks to each in order and keeps only a few at a time, so memory does not grow
// with the swarm. progress, if not nil, is told from any goroutine of particle-steps just done.
func (r *Run) Finish(
	ctx context.Context, first, n, threads int, each func(*Block) error, progress func(done int),
) error {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	size := r.BlockSize(n, threads)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(threads)
	turn := make(chan struct{}) // closed when all earlier blocks are handed over
	close(turn)
	for from := first; from < first+n && ctx.Err() == nil; from += size {
		mine, next := turn, make(chan struct{})
		turn = next
		group.Go(func() error {
			b := r.Begin(from, min(size, first+n-from))
			if err := r.advanceInSlices(ctx, b, r.Steps(), progress); err != nil {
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

// advanceInSlices is Advance in slices short enough to notice a cancellation.
func (r *Run) advanceInSlices(ctx context.Context, b *Block, to int, progress func(int)) error {
	const slice = 25 * time.Millisecond
	for steps := 1; b.Step < to; {
		if err := ctx.Err(); err != nil {
			return err
		}
		from, began := b.Step, time.Now()
		// A slice ends with its layer, since the next one's steps may cost far more.
		layer, first := r.LayerAt(from)
		end := first + r.Layers[layer].Steps
		if err := r.move(b, min(from+steps, end, to), nil); err != nil {
			return err
		}
		if progress != nil {
			progress((b.Step - from) * b.N)
		}
		switch {
		case b.Step == end:
			steps = 1
		case time.Since(began) < slice:
			steps *= 4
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
