package save

import (
	"context"
	"errors"
	"time"
)

// lock keeps every other write of any cardscope out of a folder until unlock is called. The folder is locked and not
// the file, because the file is about to be replaced.
func lock(ctx context.Context, folder string) (unlock func(), err error) {
	const (
		patience = 10 * time.Second
		pause    = 2 * time.Millisecond
	)
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	held := lockFor(folder)
	_, err = held.TryLockContext(waiting, pause)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another program keeps its folder locked")
	}
	// Any other failure means that this file system has no locks. The comparison before the rename still holds there.
	return func() { _ = held.Close() }, nil
}
