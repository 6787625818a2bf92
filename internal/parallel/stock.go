package parallel

import "sync"

// Stock lends scratch space to goroutines. Unlike a sync.Pool, which a frequent collector empties, it
// holds on to as many as were ever in use at once.
type Stock[T any] struct {
	mu    sync.Mutex
	spare []*T
}

// Take returns the item that was put back last, or a zero one.
func (s *Stock[T]) Take() *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spare) == 0 {
		return new(T)
	}
	item := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return item
}

// Put gives an item back.
func (s *Stock[T]) Put(item *T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spare = append(s.spare, item)
}
