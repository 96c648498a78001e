package capture

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"net/http/httputil"
	"regexp"
	"strconv"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
)

// gunzip unpacks one byte more than the limit on input at most, which is enough for that limit to refuse it.
func gunzip(data []byte) []Part {
	if !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	reader.Multistream(false) // What follows may be a line end, or the next frame.
	unpacked, err := io.ReadAll(io.LimitReader(reader, model.MaxInput+1))
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return one(unpacked, err != nil)
}

// take splits data after a length, or at its end.
func take(data []byte, length int) (taken Part, rest []byte) {
	end := min(length, len(data))
	return Part{Data: data[:end], Cut: end < length}, data[end:]
}

// grpcMessages returns the message of each gRPC frame, compressed or not. The trailers of gRPC-Web end them.
func grpcMessages(data []byte) (parts []Part) {
	const headerSize = 5
	for len(data) > headerSize && data[0] <= 1 {
		length := binary.BigEndian.Uint32(data[1:])
		if length < shortest || length > model.MaxInput {
			break
		}
		var message Part
		message, data = take(data[headerSize:], int(length))
		parts = append(parts, message)
	}
	return parts
}

// http2Bodies joins the DATA frames of each stream, and leaves out all other frames.
func http2Bodies(data []byte) (parts []Part) {
	const headerSize, dataFrame, lastKind, padded = 9, 0, 9, 0x8
	data = bytes.TrimPrefix(data, []byte("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"))
	places := map[uint32]int{} // in parts, by the stream's number
	// The number of a stream starts with a zero byte, where a gRPC frame has the start of its message.
	for len(data) >= headerSize && data[3] <= lastKind && data[5] == 0 {
		header := data[:headerSize]
		var frame Part
		frame, data = take(data[headerSize:], int(binary.BigEndian.Uint32(header)>>8))
		stream := binary.BigEndian.Uint32(header[5:])
		if header[3] != dataFrame || stream == 0 || len(frame.Data) == 0 {
			continue
		}
		if header[4]&padded != 0 {
			frame.Data = frame.Data[1:max(1, len(frame.Data)-int(frame.Data[0]))]
		}
		if _, known := places[stream]; !known {
			places[stream] = len(parts)
			parts = append(parts, Part{})
		}
		body := &parts[places[stream]]
		body.Data = append(body.Data, frame.Data...)
		body.Cut = frame.Cut
	}
	return parts
}

// httpHead matches the first lines and the headers of one or more requests and replies, as after a redirect.
var httpHead = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:(?:HTTP/[\d.]+ (\d{3})|[A-Z]+ \S+ HTTP/).*\n(?:[^\r\n].*\n)*(?:\r?\n|$))+`)
})

// httpBody drops the headers, and with them any credentials. It does not obey them: curl prints "chunked" and "gzip"
// above a body that it has already joined and unpacked.
func httpBody(data []byte) []Part {
	head := httpHead().FindSubmatch(data)
	if head == nil {
		return nil
	}
	status, _ := strconv.Atoi(string(head[1])) // A request has none.
	return []Part{{Data: data[len(head[0]):], Status: status}}
}

// joinChunks undoes HTTP's chunked encoding.
func joinChunks(data []byte) []Part {
	const longestSizeLine = len("ffffff\r\n")
	if !bytes.Contains(data[:min(len(data), longestSizeLine)], []byte("\r\n")) {
		return nil
	}
	joined, err := io.ReadAll(httputil.NewChunkedReader(bytes.NewReader(data)))
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return one(joined, err != nil)
}
