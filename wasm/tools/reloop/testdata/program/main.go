// This program enters functions in every way that the runtime can, from within loops.
package main

import "runtime"

func main() {
	println(switching(), recovering(), recoveringOnce(nil, 1), growing(3000), jumping(0), jumping(1), collecting())
	println(dereferencing([]*int{new(3), new(4), nil, new(5)}))
}

// switching is set aside in the innermost of three loops.
func switching() (sum int) {
	numbers := make(chan int)
	go func() {
		for n := 1; ; n++ {
			numbers <- n
		}
	}()
	for i := range 4 {
		for j := range 5 {
			if j == i {
				continue
			}
			for k := range j {
				sum = sum*3%1009 + k*<-numbers
			}
			runtime.Gosched()
		}
	}
	return sum
}

// recoveringOnce has an open-coded defer, and its code ends with the call of a failed bounds check.
//
//go:noinline
func recoveringOnce(numbers []int, i int) (n int) {
	defer func() {
		if recover() != nil {
			n = 7
		}
	}()
	return numbers[i]
}

func recovering() (sum int) {
	for i := range 6 {
		sum += func() (n int) {
			for j := range 3 {
				defer func() {
					if recover() != nil {
						n += 100 * j
					}
				}()
				n += []int{1, 2, 3, 4}[i+j]
			}
			return n
		}()
	}
	return sum
}

// growing outgrows its stack many times.
func growing(depth int) (sum int) {
	for i := 0; i < 2 && depth > 0; i++ {
		sum += i * growing((depth-1)*i)
		sum += depth
	}
	return sum
}

// jumping has a loop with two ways in.
//
//go:noinline
func jumping(n int) int {
	if n == 1 {
		goto odd
	}
even:
	n += 7
	runtime.Gosched()
odd:
	n *= 3
	if n < 10000 {
		goto even
	}
	return n
}

func collecting() (sum int) {
	kept := map[int][]int{}
	for i := range 2000 {
		kept[i%50] = append(kept[i%50], i)
		if i%500 == 0 {
			runtime.GC()
		}
	}
	for key, list := range kept {
		sum += key * list[len(list)-1]
	}
	return sum
}

// dereferencing recovers from a nil pointer in the middle of a loop.
//
//go:noinline
func dereferencing(numbers []*int) (sum int) {
	defer func() {
		if recover() != nil {
			sum = -sum
		}
	}()
	for _, n := range numbers {
		sum += *n
	}
	return sum
}
