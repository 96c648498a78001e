package fix

import "github.com/a2a-cardscope/cardscope/model"

// Work is counted in units of about the time that it takes to read and check one JSON value.
const (
	maxWork        = 900_000 // for one run; no trial starts past it
	leastWork      = 600     // for one card, so that a small one cannot take very many trials
	bytesPerUnit   = 16
	workPerFinding = 12
)

// work returns about how much it costs to check this card, or to compare it with another.
func (s state) work() int {
	size := int(s.card.Doc.Origin.End - s.card.Doc.Origin.Start)
	return max(leastWork, size/bytesPerUnit+countValues(s.card.Doc)+workPerFinding*len(s.report.Findings))
}

func countValues(v *model.Value) int {
	count := 1
	for _, m := range v.Members {
		count += countValues(m.Value)
	}
	return count
}
