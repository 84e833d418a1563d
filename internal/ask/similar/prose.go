package similar

import "github.com/shadowscan/shadowscan/internal/parse/fact"

// maxProse is the length beyond which the words of a text have little to do with one another.
const maxProse = 300

// prose returns what the repository says in plain words, each text after the name that code has for the same thing:
// a message after its key, and a comment after the definition that it describes or stands in.
func (x *Index) prose(files []*fact.File) (texts []string) {
	for _, file := range files {
		if file.Language != fact.Translations && !isTranslation(file) {
			continue
		}
		for pair := range file.Root().Below(fact.Pair) {
			if text, ok := pair.Kid(fact.Value).Constant(); ok && len(text) <= maxProse {
				texts = append(texts, pair.Kid(fact.Key).Name()+" "+text)
			}
		}
	}
	for _, file := range x.files {
		for _, span := range file.Comments {
			d := x.documents[x.at(fact.Place{File: file, Offset: span.Start})]
			if d.definition.OK() && !file.Generated {
				comment := file.Source[span.Start:min(span.End, span.Start+maxProse)]
				texts = append(texts, d.definition.Name()+" "+comment)
			}
		}
	}
	return texts
}
