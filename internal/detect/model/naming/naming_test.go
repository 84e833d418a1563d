package naming

import "testing"

func TestNamingConventions(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{UnderscoreEach("APIKey"), "a_p_i_key"},
		{Camel("food_parcel"), "FoodParcel"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
