package bundle

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// Lost returns every loss, once however many files suffer it.
func (b *Bundle) Lost() []convert.Note { return b.notes(convert.Lost) }

// Warnings returns every warning that the recipe does not deal with, once.
func (b *Bundle) Warnings() []convert.Note {
	warnings := b.notes(convert.Warning)
	if b.Extended != nil && !AnnouncesExtended(b.Public) {
		const unannounced = "the public card announces no extended card, so clients will not ask for it: " +
			"set capabilities.extendedAgentCard, and write the files again"
		warnings = append(warnings, convert.Note{Kind: convert.Warning, Text: unannounced})
	}
	if b.Public.Trail != nil && b.Public.Card.Wire != nil {
		const overGRPC = "a card that comes over gRPC may be the extended one: " +
			"make sure that it is public before you serve it"
		warnings = append(warnings, convert.Note{Kind: convert.Warning, Text: overGRPC})
	}
	return warnings
}

// notes gathers one kind of note from the conversions of all the files, without repeats.
func (b *Bundle) notes(kind convert.NoteKind) (notes []convert.Note) {
	told := map[convert.Note]bool{}
	for _, f := range b.files {
		for _, edit := range f.migration.Edits {
			for _, note := range edit.Notes {
				// Serving two files is the answer to the warning that every dual card gets.
				answered := edit.Step.Name == "write-root-endpoint" && note.Kind == convert.Warning && note.Path == ""
				if note.Kind != kind || told[note] || answered {
					continue
				}
				told[note] = true
				if f.Extended {
					note.Text = "in the extended card: " + note.Text
				}
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// ToSupply returns the errors that remain in the files of each card, each once.
func (b *Bundle) ToSupply() (public, extended []check.Finding) {
	type cause struct {
		extended   bool
		rule, path string
	}
	told := map[cause]bool{}
	for _, f := range slices.Backward(b.files) { // a dual file comes last, and its findings name the most clients
		for _, finding := range f.migration.ToSupply() {
			key := cause{extended: f.Extended, rule: finding.Rule, path: finding.Path}
			switch {
			case told[key]:
			case f.Extended:
				extended = append(extended, finding)
			default:
				public = append(public, finding)
			}
			told[key] = true
		}
	}
	return public, extended
}

// LacksExtended reports whether the public card announces an extended card that the order does not have.
func (b *Bundle) LacksExtended() bool { return b.Extended == nil && AnnouncesExtended(b.Public) }

// Names returns the name of every file.
func (b *Bundle) Names() []string { return b.namesOf(func(file) bool { return true }) }

func (b *Bundle) namesOf(wanted func(file) bool) (names []string) {
	for _, f := range b.files {
		if wanted(f) {
			names = append(names, f.Name)
		}
	}
	return names
}

// Reminders returns what the user must still do about the files once they are written, in whole sentences.
func (b *Bundle) Reminders() (reminders []string) {
	if private := b.namesOf(func(f file) bool { return f.Extended }); len(private) > 0 {
		reminders = append(reminders, "Do not publish "+phrase.Enumerate(private)+
			": the extended card is for callers who log in. "+
			"Files that hold it have mode 0600, so the server must run as their owner.")
	}
	unsigned := b.namesOf(func(f file) bool {
		return slices.ContainsFunc(f.migration.Edits, func(e convert.Edit) bool {
			return e.Step.Name == "remove-signatures"
		})
	})
	if len(unsigned) > 0 {
		reminders = append(reminders, "Sign "+phrase.Enumerate(unsigned)+
			" again, with cardscope sign: the old signatures are gone.")
	}
	return reminders
}
