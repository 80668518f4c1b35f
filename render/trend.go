package render

import "slices"

// trendHeight is what the trend of accuracy adds to a panel of the statistics card.
const trendHeight = 120

// trendFloor returns the foot of the scale that all the panels' trends share, and whether there is any trend.
func (s Stats) trendFloor() (percent int, reviewed bool) {
	var all []int
	for _, l := range s.Levels {
		all = append(all, l.Accuracies...)
	}
	return slices.Min(append(all, 80)) / 10 * 10, len(all) > 0
}

// paintTrend gives the mean of the accuracies, and draws them in order on a scale from low to 100.
func (p statsPanel) paintTrend(low int) {
	const top, bottom, left, right = panelHeight + 50, panelHeight + trendHeight - 22, chartLeft + 8, panelRight - 8
	p.box(panelMargin, panelHeight-6, panelRight-panelMargin, 2, 0, p.grey(1))
	if len(p.Accuracies) == 0 {
		p.row(p.words.Accuracy, "-", panelMargin, panelHeight+28)
		return
	}
	count, sum := len(p.Accuracies), 0
	for _, percent := range p.Accuracies {
		sum += percent
	}
	p.row(p.words.Accuracy, p.words.Percent((sum+count/2)/count), panelMargin, panelHeight+28)
	y := func(percent int) float64 { return bottom - (bottom-top)*float64(percent-low)/float64(100-low) }
	x := func(i int) float64 { return left + (right-left)*float64(i)/float64(max(count-1, 4)) }
	for _, percent := range []int{low, 100} {
		p.box(chartLeft, y(percent), panelRight-chartLeft, 2, 0, p.grey(2))
		p.fitted(p.words.Percent(percent), chartLeft-6, y(percent)+7, 15, chartLeft-12, fromRight, p.grey(6))
	}
	for i, percent := range p.Accuracies {
		p.LineTo(x(i), y(percent))
	}
	p.stroke(p.inks[blue], 4)
	for i, percent := range p.Accuracies {
		p.disc(x(i), y(percent), 6, p.inks[blue])
	}
}
