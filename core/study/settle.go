package study

import "math"

// settle descends from a node, by Newton's method on the field's interpolant, to the minimum
// between the nodes. The result counts in nodes, and has no X if the way leads out of the window.
func (r heightGrid) settle(node int) Spot {
	const h, mostSteps, longest = 1e-2, 200, 2
	u, v := float64(node%r.W), float64(node/r.W)
	f := r.Values[node]
	for range mostSteps {
		east, west, north, south := r.between(u+h, v), r.between(u-h, v), r.between(u, v+h), r.between(u, v-h)
		gu, gv := (east-west)/(2*h), (north-south)/(2*h)
		huu, hvv := (east+west-2*f)/(h*h), (north+south-2*f)/(h*h)
		huv := (r.between(u+h, v+h)+r.between(u-h, v-h)-2*f)/(2*h*h) - (huu+hvv)/2
		if r.H == 1 {
			gv, huv, hvv = 0, 0, huu
		}
		least, greatest := spectrum([]float64{huu, huv, huv, hvv}, 2)
		lift := max(-2*least, 0) + 1e-9*math.Abs(greatest)
		huu, hvv = huu+lift, hvv+lift
		du, dv := (huv*gv-hvv*gu)/(huu*hvv-huv*huv), (huv*gu-huu*gv)/(huu*hvv-huv*huv)
		length := math.Hypot(du, dv)
		t := min(longest/length, 1)
		for t*length > h/100 && !(r.between(u+t*du, v+t*dv) < f) {
			t /= 2
		}
		if !(t*length > h/100) {
			break
		}
		u, v = u+t*du, v+t*dv
		f = r.between(u, v)
		if u < 0 || v < 0 || u > float64(r.W-1) || v > float64(r.H-1) {
			return Spot{}
		}
	}
	return Spot{[]float64{u, v}, f}
}

// stencil is how many nodes along each axis the interpolant passes through. Six make it exact
// for the polynomial landscapes, whose valleys are the narrowest.
const stencil = 6

// between interpolates the field at a position counted in nodes.
func (r heightGrid) between(u, v float64) float64 {
	left, across := lagrange(u, r.W)
	bottom, up := lagrange(v, r.H)
	sum := 0.0
	for j := range min(stencil, r.H) {
		for i, weight := range across {
			sum += up[j] * weight * r.Values[(bottom+j)*r.W+left+i]
		}
	}
	return sum
}

// lagrange gives the first of the nodes nearest to u, of n, and their weights.
func lagrange(u float64, n int) (first int, weights [stencil]float64) {
	if n == 1 {
		return 0, [stencil]float64{1}
	}
	first = max(min(int(u)-stencil/2+1, n-stencil), 0)
	for i := range weights {
		weights[i] = 1
		for k := range stencil {
			if k != i {
				weights[i] *= (u - float64(first+k)) / float64(i-k)
			}
		}
	}
	return first, weights
}
