package smoothing

import (
	"math"

	"mlsgd/core/simd"
)

// A table of nodes has the offset's coordinates in each row, then the weight.

// negligibleWeight is below what even a fast-growing landscape can make count.
const negligibleWeight = 1e-20

// gaussNodes converges fastest where the landscape is smooth.
func (k *Kernel) gaussNodes(dim, order int) simd.Table {
	if k.Round && dim == 2 {
		return discNodes(order)
	}
	return product(k.gauss(order), dim)
}

func product(r rule, dim int) simd.Table {
	t := simd.Table{Width: dim + 1}
	for i, u := range r.nodes {
		if dim == 1 && r.weights[i] > negligibleWeight {
			t.Cells = append(t.Cells, u, r.weights[i])
		}
		for j := 0; dim == 2 && j < len(r.nodes); j++ {
			if weight := r.weights[i] * r.weights[j]; weight > negligibleWeight {
				t.Cells = append(t.Cells, u, r.nodes[j], weight)
			}
		}
	}
	return t
}

// discNodes covers the disc of radius 2 with rings, placed by a Gauss rule in the area.
func discNodes(order int) simd.Table {
	t := simd.Table{Width: 3}
	rings, angles := legendre(order/2), chebyshev(order)
	for i, u := range rings.nodes {
		radius, weight := math.Sqrt(2*(u/root3+1)), rings.weights[i]/float64(2*order)
		for _, cos := range angles.nodes {
			x, y := radius*cos, radius*math.Sqrt(1-float64(cos*cos))
			t.Cells = append(t.Cells, x, y, weight, x, -y, weight)
		}
	}
	return t
}

// evenNodes is an even grid of about count nodes, the best that can be done across kinks and jumps.
func (k *Kernel) evenNodes(dim, count int) simd.Table {
	span, disc := k.span, k.Round && dim == 2
	if dim == 2 {
		count = int(math.Sqrt(float64(count))) &^ 1
	}
	if disc {
		span = 2
	}
	r := rule{make([]float64, count), make([]float64, count)}
	for i := range count {
		r.nodes[i] = span * float64(2*i+1-count) / float64(count)
		// Rounding to 32 bits hides the last bit in which platforms' exp differ.
		if r.weights[i] = float64(float32(k.Density(r.nodes[i]))); disc {
			r.weights[i] = 1
		}
	}
	t, total := product(r, dim), 0.0
	kept := t.Cells[:0]
	for row := range t.Len() {
		node := t.Cells[row*t.Width:][:t.Width]
		if dim == 2 && k.isotropic {
			// Turned to the golden slope, the grid no longer lines up with a jump along an axis.
			const cos, sin = 0.85065080835204, 0.5257311121191336
			node[0], node[1] = float64(cos*node[0])-float64(sin*node[1]), float64(sin*node[0])+float64(cos*node[1])
		}
		if !disc || float64(node[0]*node[0])+float64(node[1]*node[1]) < span*span {
			total += node[dim]
			kept = append(kept, node...)
		}
	}
	t.Cells = kept
	for row := range t.Len() {
		t.Cells[row*t.Width+dim] /= total
	}
	return t
}
