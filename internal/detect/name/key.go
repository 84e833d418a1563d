package name

import (
	"github.com/shadowscan/shadowscan/internal/detect"
)

// key records a key of data from outside. Computed keys are how such data is walked, and no loss.
func (u use) key(reading detect.Reading, key string) {
	if len(reading.Holes()) == 0 && hasWord(key) {
		u.found.Add(reading.Sites(detect.Key, key, u.access())...)
	}
}
