package blob

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// S3 is a Bucket on a server that speaks Amazon's protocol. Its objects are named as a Folder's files are.
type S3 struct {
	client         *minio.Client
	bucket, prefix string
}

var errBadS3 = errors.New("the S3 address must look like https://key:secret@host/bucket, with any of / ? # % @ in the secret percent-encoded")

// s3Patience bounds the moving of one blob.
const s3Patience = time.Minute

// OpenS3 takes an address like https://key:secret@host/bucket/prefix?region=name. The bucket must exist.
// Without a key there, it takes the one in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
func OpenS3(ctx context.Context, address string) (*S3, error) {
	// The parser's own error would quote the secret.
	at, err := url.Parse(strings.TrimSpace(address))
	if err != nil || at.Scheme != "http" && at.Scheme != "https" || strings.Contains(at.Path+at.RawQuery+at.Fragment, "@") {
		return nil, errBadS3
	}
	s := &S3{}
	if s.bucket, s.prefix, _ = strings.Cut(strings.Trim(at.Path, "/"), "/"); s.bucket == "" {
		return nil, errBadS3
	}
	key := credentials.NewEnvAWS()
	if secret, given := at.User.Password(); given {
		key = credentials.NewStaticV4(at.User.Username(), secret, "")
	}
	if s.client, err = minio.New(at.Host, &minio.Options{Creds: key, Secure: at.Scheme == "https", Region: at.Query().Get("region"), MaxRetries: 2}); err != nil {
		return nil, errBadS3
	}
	ctx, cancel := context.WithTimeout(ctx, s3Patience)
	defer cancel()
	switch exists, err := s.client.BucketExists(ctx, s.bucket); {
	case err != nil:
		return nil, fmt.Errorf("open the bucket %q at %s: %w", s.bucket, at.Host, outage(err))
	case !exists:
		return nil, fmt.Errorf("there is no bucket %q at %s; make it first", s.bucket, at.Host)
	}
	return s, nil
}

func (s *S3) object(name string) string { return path.Join(s.prefix, name[:2], name+suffix) }

// Put stores a blob.
func (s *S3) Put(ctx context.Context, name string, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, s3Patience)
	defer cancel()
	_, err := s.client.PutObject(ctx, s.bucket, s.object(name), bytes.NewReader(data), int64(len(data)), minio.PutObjectOptions{DisableMultipart: true})
	return outage(err)
}

// Get reads a blob.
func (s *S3) Get(ctx context.Context, name string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, s3Patience)
	defer cancel()
	body, _, _, err := minio.Core{Client: s.client}.GetObject(ctx, s.bucket, s.object(name), minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, ErrMissing
	} else if err != nil {
		return nil, outage(err)
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, MaxBytes))
	return data, outage(err)
}

// Names lists the blobs.
func (s *S3) Names(ctx context.Context, prefix string) (names []string, err error) {
	under := strings.TrimPrefix(s.prefix+"/", "/")
	if prefix != "" {
		under += prefix[:2] + "/" + prefix
	}
	for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: under, Recursive: true}) {
		if object.Err != nil {
			return nil, outage(object.Err)
		}
		// Another graph may lie under a longer prefix.
		if name := strings.TrimSuffix(path.Base(object.Key), suffix); len(name) >= 2 && s.object(name) == object.Key {
			names = append(names, name)
		}
	}
	return names, ctx.Err()
}
