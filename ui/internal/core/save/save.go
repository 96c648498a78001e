// Package save is the one way to write a file. The file ends up whole or as it was, and keeps its owner, group,
// mode, links and extended attributes.
//
// A file is normally replaced by renaming a finished copy over it. Where a copy could not keep all of those
// things, the file is rewritten in place, with a backup.
//
// Read save.go first. Writing has two phases, so that the caller can ask the user in between: [Prepare] looks at the
// path, and [Plan.Write] writes it with replace.go, rewrite.go or stream.go. folder.go writes several files together.
package save

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
)

// ErrChanged means that something else changed the file between [Prepare] and [Plan.Write].
var ErrChanged = errors.New("the file has changed in the meantime")

// ForProtobuf reports whether a file's name asks for protobuf.
func ForProtobuf(path string) bool { return filepath.Ext(path) == ".binpb" }

// A Plan says what writing a path would do. The caller decides about Changed and Caveats before it calls Write.
type Plan struct {
	Path    string
	Exists  bool
	Changed bool     // the path is the source's file, and no longer holds what was read
	Caveats []string // what cannot be kept, in whole sentences

	seen    state
	private bool // the content is an extended card, so the file is for its owner alone
}

// Prepare looks at a path, and changes nothing. The source is what the new content was made from, or nil.
func Prepare(path string, source *load.Result) (*Plan, error) {
	seen, err := look(path)
	if err != nil {
		return nil, explain(path, err)
	}
	plan := &Plan{Path: path, Exists: seen.exists(), seen: seen, private: source != nil && source.IsPrivate()}
	if seen.isStream() {
		return plan, nil
	}
	if source != nil && source.File != "" && seen.isNamedBy(source.File) {
		plan.Changed = seen.digest != source.Digest()
	}
	if !seen.exists() {
		return plan, nil
	}
	// Neither a rename nor the superuser would be stopped by a file that is read-only.
	if seen.info.Mode().Perm()&0o222 == 0 {
		return nil, explain(path, fs.ErrPermission)
	}
	if err := checkWritable(seen.path); err != nil {
		return nil, explain(path, err)
	}
	if obstacle := obstacleToReplacing(seen); obstacle != "" {
		plan.Caveats = append(plan.Caveats, obstacle+", so it will be rewritten in place, with a backup. "+
			"A program that reads it at that instant may see only part of it.")
	}
	if losesSetID(seen.info) {
		plan.Caveats = append(plan.Caveats, "The file may lose its setuid or setgid bit, which you cannot set again.")
	}
	return plan, nil
}

// PrepareCard is [Prepare] for content that is a card on its own. Such content replaces only another lone card,
// unless it is forced to. Even then it never replaces the container that it came from.
func PrepareCard(ctx context.Context, path string, source *load.Result, force bool) (*Plan, error) {
	plan, err := Prepare(path, source)
	if err != nil || !plan.Exists || plan.seen.isStream() || plan.seen.info.Size() == 0 {
		return plan, err
	}
	isSource := source.File != "" && plan.seen.isNamedBy(source.File)
	switch {
	case isSource && !source.Card.Alone():
		return nil, &model.Error{
			Source:  path,
			Message: "this file is not just a JSON card, and writing the card over it would lose the rest",
			Hint:    "write another file, such as " + model.ShellWord(Stem(source)+".json"),
		}
	case isSource || force || holdsLoneCard(ctx, plan.seen.path):
		return plan, nil
	}
	return nil, &model.Error{
		Source:  path,
		Message: "this file holds something else than one card, which writing over it would lose",
		Hint:    "write another file; a command replaces this one if you add --force",
	}
}

func holdsLoneCard(ctx context.Context, path string) bool {
	existing, err := load.Card(ctx, path, load.Options{})
	return err == nil && existing.Card.Alone()
}

// Stem returns a path, without an extension, for a file that is made from a card in a file.
// For a card in a container it is never the container's own.
func Stem(source *load.Result) string {
	stem := strings.TrimSuffix(source.File, filepath.Ext(source.File))
	if source.Card != nil && !source.Card.Alone() {
		return stem + "-card"
	}
	return stem
}

// Write gives the file its new content, unless the file differs from what Prepare saw: that is [ErrChanged].
// Content that holds one of the user's credentials is refused.
//
// The end of the context, or a signal that would end the program, stops a write that has not yet touched the file.
// A later one lets the write finish.
func (p *Plan) Write(ctx context.Context, data []byte) error {
	if err := RefuseCredential(data); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, endingSignals()...)
	defer stop()
	if err := p.write(ctx, data); err != nil {
		return explain(p.Path, err)
	}
	return nil
}

// After returns the same plan for a file that has been given some content, so that the write can be taken back.
func (p *Plan) After(written []byte) *Plan {
	next := *p
	next.seen.digest = sha256.Sum256(written)
	return &next
}

// write chooses the way to write: to a stream, by renaming a copy, or in place.
func (p *Plan) write(ctx context.Context, data []byte) error {
	if p.seen.isStream() {
		return writeStream(ctx, p.seen, data)
	}
	unlock, err := lock(ctx, filepath.Dir(p.seen.path))
	if err != nil {
		return err
	}
	defer unlock()
	now, err := p.confirm(ctx)
	if err != nil {
		return err
	}
	if now.exists() && p.private && othersMayRead(now.info) {
		if now, err = makePrivate(now); err != nil {
			return err
		}
	}
	if now.exists() && obstacleToReplacing(now) != "" {
		return p.rewrite(ctx, now, data)
	}
	err = p.replace(ctx, now, data)
	if errors.Is(err, errIrreplaceable) {
		return p.rewrite(ctx, now, data)
	}
	return err
}

// confirm returns the file's present state, if the write is still wanted and the content is what Prepare saw.
func (p *Plan) confirm(ctx context.Context) (state, error) {
	now, err := look(p.Path)
	if err != nil {
		return now, err
	}
	if now.path != p.seen.path || now.isStream() || now.digest != p.seen.digest {
		return now, ErrChanged
	}
	return now, ctx.Err()
}

// endingSignals lists the signals that would end the program in the middle of a write.
func endingSignals() []os.Signal {
	// Listening for a signal would undo nohup, which has the program ignore it.
	signals := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	return append(signals, syscall.SIGTERM, syscall.SIGQUIT)
}
