package panel

import "testing"

func TestFeaturesHaveASwitchEach(t *testing.T) {
	u := start(t, quadratic)
	u.put("flats.csv", "id,area,rooms,rent\n1,30,1,400\n2,45,2,560\n3,62,2,700\n4,80,4,910\n5,95,3,990\n")
	u.press("Ctrl+o")
	u.click("file flats.csv", "settings", "set features area")
	u.wants("features", "rooms")
	u.click("set features rooms") // the last one stays on
	u.click("set features id")
	u.wants("features", "rooms,id")
}
