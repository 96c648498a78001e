package save

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// writeStream writes to a pipe or a device. It waits for a reader only as long as the context lasts.
func writeStream(ctx context.Context, stream state, data []byte) error {
	file, err := openStream(ctx, stream)
	if err != nil {
		return err
	}
	defer file.Close()
	stop := context.AfterFunc(ctx, func() { file.Close() }) // closing ends a write that waits
	defer stop()
	for sent := 0; sent < len(data); {
		count, err := file.Write(data[sent:])
		sent += count
		if errors.Is(err, syscall.EAGAIN) { // on macOS, Go does not wait for room in a named pipe
			err = pause(ctx)
		}
		if err != nil {
			return partialWrite{cmp.Or(ctx.Err(), err), "the reader may have got part of the content"}
		}
	}
	return nil
}

// openStream opens a pipe or a device without blocking, and tries again until a pipe has a reader.
func openStream(ctx context.Context, stream state) (*os.File, error) {
	if now, err := os.Stat(stream.path); err != nil || now.Mode().Type() != stream.info.Mode().Type() {
		return nil, ErrChanged
	}
	isPipe := stream.info.Mode()&fs.ModeNamedPipe != 0
	for ctx.Err() == nil {
		file, err := os.OpenFile(stream.path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		hasNoReader := isPipe && errors.Is(err, syscall.ENXIO)
		if !hasNoReader {
			return file, err
		}
		_ = pause(ctx) // the loop looks at the context
	}
	return nil, ctx.Err()
}

// pause waits a moment before another try. It returns the context's error.
func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(20 * time.Millisecond):
	}
	return ctx.Err()
}
