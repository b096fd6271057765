package sameclaim

import (
	"strings"
	"testing"
)

func TestWordings(t *testing.T) {
	const pairs = `attach | Shade increases the growth of ferns by 12%. | shade  increases the growth of ferns by \(12\%\)
attach | Shade increases the growth of ferns by 12 per cent [4]. | Shade increases the growth of ferns by 12%.
attach | Debate doesn’t help weak judges. | Debate doesn't help weak judges.
same | Shade increases the growth of ferns by 12%. | Shade increases the growth of ferns by 72%.
same | Shade increases the growth of ferns by 1.2%. | Shade increases the growth of ferns by 12%.
same | Shade increases the growth of ferns. | Shade may increase the growth of ferns.
same | Shade increases the growth of ferns. | Shade increases the growth of ferns?
same | Shade increases the growth of ferns. | Fern growth is increased by shade.
same | Frost kills ferns at -5 degrees. | Frost kills ferns at 5 degrees.
same | Lasers cut steel at 5 mW. | Lasers cut steel at 5 MW.
same | Lasers cut steel at 10² watts. | Lasers cut steel at 102 watts.
same | Gradient descent converges when \(a<b\). | Gradient descent converges when \(a>b\).
same | Gradient descent converges on [1, 2]. | Gradient descent converges on [1, 3].
same | Scale improves robustness. | Scale improves robustness.
same | Our fern detector counts young fronds in dense forests. | Our fern detector counts young fronds in dense forests.
opposite | A beats B. | B beats A.
opposite | Debate outperforms consultancy with weak judges. | Consultancy outperforms debate with weak judges.
opposite | Shade increases the growth of ferns. | Shade does not increase the growth of ferns.
opposite | Shade increases the growth of ferns. | Shade reduces fern growth.
opposite | Shade induces spore release in ferns. | Shade prevents spore release in ferns.
different | Our method outperforms the baselines. | Our method outperforms the baselines.
different | The proposed approach achieves state-of-the-art results on three benchmarks. | The proposed approach achieves state-of-the-art results on three benchmarks.
different | The drug reduces mortality in elderly patients. | The drug reduces mortality in elderly patients.
different | No serious adverse events were seen. | No serious adverse events were seen.
different | Accuracy improves by 12%. | Accuracy improves by 12%.
different | Shade increases the growth of ferns. | Nitrogen increases the growth of wheat.
different | Shade increases the growth of ferns. | Nitrogen increases the growth of ferns.
different | Aspirin reduces the risk of stroke in older women with diabetes. | Walking reduces the risk of stroke in older women with diabetes.
different | GPT-4 solves hard logic puzzles. | GPT-3 solves hard logic puzzles.`
	for line := range strings.Lines(pairs) {
		fields := strings.Split(strings.TrimSpace(line), " | ")
		a, b := Read(fields[1], false), Read(fields[2], false)
		got := string(a.Compare(b))
		if a.Same(b) {
			got = "attach"
		}
		if got != fields[0] || a.Compare(b) != b.Compare(a) {
			t.Errorf("%sgot %s", line, got)
		}
	}
}
