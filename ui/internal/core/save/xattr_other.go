//go:build unix && !linux && !darwin

package save

// copyExtendedAttributes does nothing on the systems for which there is no release.
func copyExtendedAttributes(_, _ string) error { return nil }
