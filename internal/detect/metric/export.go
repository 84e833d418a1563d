package metric

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// units gives the word that OpenTelemetry's exporters write for each unit's symbol.
var units = map[string]string{
	"d": "days", "h": "hours", "min": "minutes", "s": "seconds", "ms": "milliseconds", "us": "microseconds",
	"ns": "nanoseconds", "By": "bytes", "KiBy": "kibibytes", "MiBy": "mebibytes", "GiBy": "gibibytes",
	"KBy": "kilobytes", "MBy": "megabytes", "GBy": "gigabytes", "m": "meters", "V": "volts", "A": "amperes",
	"J": "joules", "W": "watts", "g": "grams", "Cel": "celsius", "Hz": "hertz", "%": "percent", "1": "ratio",
}

// series gives the suffixes of the series that each type of metric is exported as.
var series = map[catalog.MetricType]string{
	catalog.Counter:   "_total _created",
	catalog.Histogram: "_bucket _count _sum _max _created",
	catalog.Timer:     "_bucket _count _sum _max _created",
	catalog.LongTimer: "_bucket _count _sum _max _active_count _duration_sum _gcount _gsum",
	catalog.Info:      "_info",
	"":                "_total _created _bucket _count _sum",
}

// exported replaces what a Prometheus name cannot hold. It keeps the braces of holes.
func exported(name string) string {
	return strings.Map(func(c rune) rune {
		if c < 0x80 && lex.IsASCIIWordByte(byte(c)) || strings.ContainsRune(":{}", c) {
			return c
		}
		return '_'
	}, name)
}

// unitSuffix returns what a unit adds to a name. Braces hold a remark, as in {request}, which adds nothing.
func unitSuffix(unit string, of catalog.MetricType) string {
	if of == catalog.Timer || of == catalog.LongTimer {
		return "_seconds"
	}
	suffix := ""
	unit, per, isRate := strings.Cut(unit, "/")
	if unit != "" && unit[0] != '{' && (unit != "1" || of == catalog.Gauge && !isRate) {
		suffix = "_" + exported(cmp.Or(units[unit], unit))
	}
	if isRate && per != "" && per[0] != '{' {
		suffix += "_per_" + exported(strings.TrimSuffix(cmp.Or(units[per], per), "s"))
	}
	return suffix
}

// spellings returns the name of a metric's family, and the other names by which a query may ask for it. An exporter
// can be told to leave out the unit, or to keep the dots.
func spellings(spelled, unit string, of catalog.MetricType) (name string, others []string) {
	stem := exported(spelled)
	if of == catalog.Counter {
		stem = strings.TrimSuffix(stem, "_total")
	}
	suffix := unitSuffix(unit, of)
	name = strings.TrimSuffix(stem, suffix) + suffix
	others = []string{spelled}
	for _, base := range []string{stem, name} {
		others = append(others, base)
		for ending := range strings.FieldsSeq(series[of]) {
			others = append(others, base+ending)
		}
	}
	if of == catalog.Counter {
		name += "_total"
	}
	slices.Sort(others)
	return name, slices.DeleteFunc(slices.Compact(others), func(other string) bool { return other == name })
}

// Core returns a metric's name without the suffixes of a series and a unit, which all its spellings share.
func Core(name string) string {
	name = exported(name)
	for _, words := range []string{"total created bucket count sum max info", "seconds milliseconds bytes ratio"} {
		if cut := strings.LastIndexByte(name, '_'); cut > 0 && lex.Among(name[cut+1:], words) {
			name = name[:cut]
		}
	}
	return name
}
