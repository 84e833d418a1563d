package key

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/casing"
)

// jvmSpelling reads Jackson's @JsonNaming, and the annotations of kotlinx.serialization and Moshi.
func jvmSpelling(_ *resolve.Evaluator, class fact.Node) spelling {
	switch {
	case class.Annotated("JsonNaming").MentionsPart("SnakeCase"):
		return casing.Snake
	case class.File().Language == fact.Kotlin && class.Annotated("Serializable", "JsonClass").OK():
		// In C# the attribute Serializable is not about JSON.
		return unchanged
	}
	return nil
}
