package list

import "github.com/a2a-cardscope/cardscope/ui/internal/screen"

func (s *Screen) fixAll() screen.Request { return nil }
