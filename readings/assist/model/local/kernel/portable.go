package kernel

import "math"

// portableSet runs anywhere, and is what the others are tested against.
func portableSet() *Set {
	return &Set{
		Name: "portable", floatTile: floatTileGo, intTile: intTileGo, intPanels: 1,
		quantise: quantiseGo, gelu: geluGo, softmax: softmaxGo, normalise: normaliseGo,
	}
}

func floatTileGo(out []float32, outStride int, in []float32, inStride int, panel, bias []float32) {
	for row := range floatRows {
		values := in[row*inStride:][:len(panel)/panelWidth]
		for column := 0; column < panelWidth; column += 4 {
			a, b, c, d := bias[column], bias[column+1], bias[column+2], bias[column+3]
			for i, x := range values {
				w := (*[4]float32)(panel[i*panelWidth+column:])
				a, b, c, d = a+x*w[0], b+x*w[1], c+x*w[2], d+x*w[3]
			}
			*(*[4]float32)(out[row*outStride+column:]) = [4]float32{a, b, c, d}
		}
	}
}

func intTileGo(out []float32, outStride int, in []inputBlock, weights []weightBlock, bias []float32) {
	for row := range intRows {
		sums := (*[panelWidth]float32)(out[row*outStride:])
		copy(sums[:], bias)
		for group := range in {
			x, w := &in[group], &weights[group]
			var dots [panelWidth]int32
			for i := range w.values {
				four := (*[4]uint8)(x.values[row][4*i:])
				a, b, c, d := int32(four[0]), int32(four[1]), int32(four[2]), int32(four[3])
				for column := range dots {
					v := &w.values[i][column]
					dots[column] += a*int32(v[0]) + b*int32(v[1]) + c*int32(v[2]) + d*int32(v[3])
				}
			}
			for column, dot := range dots {
				sums[column] += float32(dot)*w.step[column]*x.step[row] + w.sum[column]*x.least[row]
			}
		}
	}
}

func quantiseGo(out *[groupSize]uint8, in *[groupSize]float32) (step, least float32) {
	var low, high float32
	for _, x := range in {
		low, high = min(low, x), max(high, x)
	}
	// One of the 255 steps is kept for moving zero onto a step.
	step = max((high-low)/254, 1e-20)
	scale := 1 / step
	lowest := math.RoundToEven(float64(low * scale))
	for i, x := range in {
		out[i] = uint8(min(math.RoundToEven(float64(x*scale))-lowest, 255))
	}
	return step, float32(lowest) * step
}

func geluGo(x []float32) {
	for i, value := range x {
		x[i] = value * float32(1+math.Erf(float64(value)/math.Sqrt2)) / 2
	}
}

func softmaxGo(x []float32, scale float32) {
	largest := x[0]
	for _, value := range x {
		largest = max(largest, value)
	}
	var sum float32
	for i, value := range x {
		// Smaller weights count for nothing, and their products would be denormal, which is slow.
		x[i] = float32(math.Exp(float64(max((value-largest)*scale, -40))))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}

func normaliseGo(x, residual, gain, bias []float32, epsilon float32) {
	var sum, squares float32
	for i := range x {
		x[i] += residual[i]
		sum += x[i]
	}
	mean := sum / float32(len(x))
	for _, value := range x {
		squares += (value - mean) * (value - mean)
	}
	scale := float32(1 / math.Sqrt(float64(squares/float32(len(x))+epsilon)))
	for i, value := range x {
		x[i] = (value-mean)*scale*gain[i] + bias[i]
	}
}
