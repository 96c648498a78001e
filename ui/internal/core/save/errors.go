package save

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/a2a-cardscope/cardscope/model"
)

// A failure is a message for people that keeps its cause for errors.Is.
type failure struct {
	message *model.Error
	cause   error
}

func (f failure) Error() string { return f.message.Error() }

func (f failure) Unwrap() []error { return []error{f.message, f.cause} }

// A partialWrite is an error after which the destination is not as it was. Its hint says what state it is in.
type partialWrite struct {
	error
	hint string
}

func (a partialWrite) Unwrap() error { return a.error }

// explain turns an error into a message about the path, which also says whether anything was changed.
func explain(path string, err error) error {
	reason := err.Error()
	// The system's errors name the temporary file, which means nothing to the user.
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		reason = pathError.Err.Error()
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		reason = linkError.Err.Error()
	}
	if errors.Is(err, context.Canceled) {
		reason = "the write was interrupted"
	}
	message := &model.Error{Source: path, Message: "cannot write it: " + reason, Hint: "nothing was changed"}
	if after, ok := errors.AsType[partialWrite](err); ok {
		message.Hint = after.hint
	}
	return failure{message, err}
}

// RefuseCredential returns an error if a card that is about to be written, as JSON or as protobuf, holds
// one of the user's own credentials. A card keeps its bytes, so masking the credential is not a choice.
func RefuseCredential(card []byte) error {
	if bytes.Equal(model.UserCredentials.Blank(card), card) {
		return nil
	}
	return &model.Error{
		Message: "the card holds a credential that you gave, so nothing was written",
		Hint: "cardscope show has " + model.Hidden + " in its place. Stop the server from repeating it, " +
			"or work on a copy of the card without --auth, -H and CARDSCOPE_AUTH",
		Blame: model.BlameCard,
	}
}
