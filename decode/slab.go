package decode

import "github.com/a2a-cardscope/cardscope/model"

// A slab hands out zeroed values from shared blocks, since a tree lives and dies as a whole.
type slab[T model.Value | model.Node] struct{ free []T }

func (s *slab[T]) next() *T {
	const blockSize = 64
	if len(s.free) == 0 {
		s.free = make([]T, blockSize)
	}
	item := &s.free[0]
	s.free = s.free[1:]
	return item
}
