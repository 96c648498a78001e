package model_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
)

func TestLayoutFollowsTheFields(t *testing.T) {
	for text, want := range map[string]model.Layout{
		`{"supportedInterfaces":[]}`:                         model.Layout10,
		`{"supported_interfaces":[]}`:                        model.Layout10,
		`{"supportedInterfaces":[],"url":null}`:              model.Layout10,
		`{"supportedInterfaces":[],"protocolVersion":"0.3"}`: model.Layout10,
		`{"url":""}`:                          model.Layout03,
		`{"url":"u","protocolVersion":"1.0"}`: model.Layout03,
		`{"url":"u","protocolVersion":"0.3.0","authentication":{}}`: model.Layout03,
		`{"url":"u","supportedInterfaces":[]}`:                      model.LayoutDual,
		`{"url":"u","protocolVersion":"0.2.5"}`:                     model.LayoutLegacy,
		`{"url":"u","protocol_version":0.1}`:                        model.LayoutLegacy,
		`{"url":"u","authentication":{}}`:                           model.LayoutLegacy,
		`{"protocolVersion":"0.3.0"}`:                               model.LayoutUnknown,
	} {
		if got := model.LayoutOf(object(t, text)); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestMinorVersion(t *testing.T) {
	for version, want := range map[string]string{"v0.3.0": "0.3", "1": "1.0", "1.0.0-rc": "1.0", "0.10.1": "0.10", "": "", "1.x": "1.x", "latest": "latest"} {
		if got := model.MinorVersion(version); got != want {
			t.Errorf("%q gives %q, want %q", version, got, want)
		}
	}
}
