package screen

// A Tab is one of the explorer's screens. Its key is its number plus one, whichever others are there.
type Tab int

// The tabs.
const (
	Fields Tab = iota
	Bytes
	Convert
	Findings
	Deployment
	Signatures
	Comparison
	TabCount
)

// String returns the tab's title.
func (t Tab) String() string {
	return [...]string{"Fields", "Bytes", "Convert", "Findings", "Deployment", "Signatures", "Compare"}[t]
}
