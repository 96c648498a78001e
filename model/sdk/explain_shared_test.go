//go:build shared

package sdk_test

import "testing"

func TestEveryRecordedErrorNamesItsClient(t *testing.T) {
	recognizeRows(t, "../shared/clients/results.tsv")
}
