package setting

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

var xmlFamily = family{language: fact.XML, isSettings: isXMLSettings, declare: (*reader).xmlSettings}

func isXMLSettings(file *fact.File, _, _ string) bool {
	root := file.Root().Kid(fact.Body).CallName()
	return strings.EqualFold(root, "configuration") || root == "beans" || root == "appSettings"
}

// xmlSettings declares the keys of .NET's App.config and Web.config.
func (r *reader) xmlSettings() {
	for element := range r.file.Root().Below(fact.Call) {
		key, name := element.Entry("key"), element.Entry("name")
		switch holder := element.Parent().CallName(); {
		case holder == "appSettings" && key.OK():
			r.declare(resource.Config, strings.ReplaceAll(text(key), ":", "."), key.At())
		case holder == "connectionStrings" && name.OK():
			r.declare(resource.Config, "ConnectionStrings."+text(name), name.At())
		}
	}
}
