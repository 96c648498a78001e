package steps

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func (s *Screen) askWhereToSave() screen.Request {
	m := s.migration
	if _, err := m.Result(); err != nil {
		return screen.Fail("Nothing to save", err)
	}
	base := "agent-card"
	if file := m.From.File; file != "" {
		base = strings.TrimSuffix(file, filepath.Ext(file))
	}
	return screen.AskPath("save as", base+"-"+string(m.Options.Target)+".json", func(path string) screen.Request {
		if _, err := os.Lstat(path); err == nil {
			return screen.Confirm{Question: "replace " + filepath.Base(path) + "?", Then: func() screen.Request { return s.save(path) }}
		}
		return s.save(path)
	})
}

func (s *Screen) save(path string) screen.Request {
	data, lost, err := s.migration.Output(save.ForProtobuf(path))
	if err == nil {
		err = save.File(path, data)
	}
	if err != nil {
		return screen.Fail("Not saved", err)
	}
	if len(lost) > len(s.migration.Notes(convert.Lost)) { // protobuf has losses that no step has shown
		return screen.Read{Title: "Saved " + path, Lines: summary(s.migration, lost)}
	}
	s.turnTo(s.list.Count)
	if len(lost) > 0 {
		return screen.Say(text.Join(text.Good("saved"), text.Warn(", with "+model.Count(len(lost), "value")+" lost"), text.Plain(": "+path)))
	}
	return screen.Say(text.Join(text.Good("saved "), text.Plain(path)))
}
