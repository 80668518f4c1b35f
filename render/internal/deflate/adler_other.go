//go:build !amd64

package deflate

func sumsOf(data []byte) sums { return portableSums(data) }
