package vector

import "testing"

func TestAskFindsOtherWords(t *testing.T) {
	x := New([]Document{
		{Name: "toggleStarred", Text: "row.starred = !row.starred"},
		{Name: "deleteSession", Text: "sessions.delete(id)"},
		{Name: "grantModerator", Text: "role = moderator"},
		{Name: "setColor", Text: "paint(color), for a moderator"},
		{Name: "logout", Text: "cookie = none, for a moderator"},
		{Name: "someone", Text: "someone is out"},
	})
	if hits, err := x.Ask("bookmark", 5); err != nil || len(hits) > 0 {
		t.Errorf("before any lesson, got %v, %v", hits, err)
	}
	x.Learn([]string{"starred Bookmark", "unstarred Remove the mark", "session Your visit has ended"})
	for question, want := range map[string]int{
		"bookmark": 0, "remove someone's session": 1, "mod": 2, "colour": 3, "log out": 4, "someone": 5, "zeppelin": -1,
	} {
		hits, err := x.Ask(question, 5)
		if err != nil || (want < 0) != (len(hits) == 0) || want >= 0 && hits[0].Document != want {
			t.Errorf("%s: got %v, %v; want %d first", question, hits, err, want)
		}
	}
}
