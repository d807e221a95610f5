package asset

import (
	"crypto/sha256"
	"fmt"

	"github.com/ingot3d/ingot/asset/internal/imageheader"
	"github.com/ingot3d/ingot/asset/internal/parallel"
)

// imageJob is an admitted image whose pixels have yet to be filled in.
type imageJob struct {
	image       *Image
	data        []byte
	orientation imageheader.Orientation
	turn        chan struct{} // nil unless other loads may have the image too
	place       string        // for errors
}

// newImageJob is for data that has been admitted.
func (l loading) newImageJob(name string, data []byte, orientation imageheader.Orientation) imageJob {
	job := imageJob{image: &Image{Name: name}, data: data, orientation: orientation}
	if l.cache != nil {
		job.image, job.turn = l.cache.share(imageKey{sum: sha256.Sum256(data), orientation: orientation}, job.image)
	}
	return job
}

// run leaves the image without pixels if it fails, so the next load to want it tries again.
func (j *imageJob) run(p *progress) error {
	if j.turn != nil {
		select {
		case j.turn <- struct{}{}:
			defer func() { <-j.turn }()
		case <-p.ctx.Done():
			return p.ctx.Err()
		}
	}
	switch {
	case j.image.Pix != nil:
		return p.advance(len(j.data))
	case isHDR(j.data):
		return j.image.decodeHDR(j.data, p)
	}
	return j.image.decode(j.data, j.orientation, p)
}

// decodeImages runs the jobs and returns the error of the first that fails, in
// their own order, whatever the number of workers.
func decodeImages(jobs []imageJob, workers int, p *progress) error {
	total := 0
	for _, job := range jobs {
		total += len(job.data)
	}
	p.begin(1, total)
	if i, err := parallel.Run(len(jobs), workers, func(i int) error { return jobs[i].run(p) }); err != nil {
		return fmt.Errorf("%s: %w", jobs[i].place, err)
	}
	return nil
}
