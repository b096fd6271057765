package questions_test

import (
	"fmt"
	"testing"

	"stemma/cmd/testenv"
	"stemma/cmd/testenv/desk"
	"stemma/readings/assist/stance"
)

func TestTheRealModelsTellTheSidesOfAComparisonApart(t *testing.T) {
	models := testenv.Models(t)
	desk.Each(t, func(t *testing.T, d *desk.Desk) {
		d.Questions.Reader = models
		for i, c := range []struct {
			sentence string
			// A sentence that takes no side may be unsure or silent.
			want stance.Stance
		}{
			{"We find that surgery surpassed physiotherapy.", stance.Affirms},
			{"We find that physiotherapy surpassed surgery.", stance.Denies},
			{"We find that surgery fell short of physiotherapy.", stance.Denies},
			{"We find that surgery was no better than physiotherapy.", stance.Denies},
			{"We find that, compared with physiotherapy, surgery gave worse results.", stance.Denies},
			{"We find that surgery was on par with physiotherapy.", stance.Denies},
			{"We find that acupuncture outperforms physiotherapy.", stance.Unsure},
			{"We find that acupuncture outperforms surgery.", stance.Unsure},
			{"We find that acupuncture outperforms both surgery and physiotherapy.", stance.Unsure},
		} {
			source := stored(d, d.AddProse(fmt.Sprintf("2403.1%04d", i), fmt.Sprint("Trial ", i), c.sentence))
			found, err := d.Questions.Judge(d.Ctx, "Surgery beats physiotherapy.", source)
			if d.OK(err); found.Stance != c.want && (found.Stance != stance.Silent || c.want != stance.Unsure) {
				t.Errorf("%q gave %s, want %s", c.sentence, found.Stance, c.want)
			}
		}
	})
}
