package testenv

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

const (
	s3Key    = "stemma"
	s3Secret = "only-for-tests"
	s3Bucket = "stemma"
	s3Users  = `{"identities": [{"name": "stemma", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin"]}]}`
)

// StartS3 starts SeaweedFS, with one empty bucket.
func StartS3(ctx context.Context) (*Server, error) {
	weed, err := exec.LookPath("weed")
	if err != nil {
		return nil, errors.New("there is no weed, the program of SeaweedFS, on PATH")
	}
	server, err := newServer("s3")
	if err != nil {
		return nil, err
	}
	server.URL = fmt.Sprintf("http://%s:%s@%s/%s", s3Key, s3Secret, server.address, s3Bucket)
	users := filepath.Join(server.folder, "users.json")
	if err := os.WriteFile(users, fmt.Appendf(nil, s3Users, s3Key, s3Secret), 0o600); err != nil {
		return nil, err
	}
	command := []string{
		weed, "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-dir=" + server.folder,
		"-master.telemetry=false", "-master.electionTimeout=300ms", "-master.volumeSizeLimitMB=1024", "-volume.max=20",
		"-s3", "-s3.config=" + users, "-s3.port=" + server.port(), "-s3.port.iceberg=0",
		"-s3.localSocket=" + filepath.Join(server.folder, "s3.sock"), "-filer.localSocket=" + filepath.Join(server.folder, "filer.sock"),
	}
	for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc"} {
		address, err := FreeAddress()
		if err != nil {
			return nil, err
		}
		command = append(command, "-"+flag+"="+portOf(address))
	}
	return server, server.start(ctx, launch{command: command, stopSignal: "KILL", probe: func(ctx context.Context) error { return writeToS3(ctx, server) }})
}

func writeToS3(ctx context.Context, server *Server) error {
	client, err := minio.New(server.address, &minio.Options{Creds: credentials.NewStaticV4(s3Key, s3Secret, ""), MaxRetries: 1})
	if err != nil {
		return err
	}
	_ = client.MakeBucket(ctx, s3Bucket, minio.MakeBucketOptions{}) // an earlier probe may have made it
	_, err = client.PutObject(ctx, s3Bucket, "probe", strings.NewReader("probe"), 5, minio.PutObjectOptions{})
	return err
}

// S3 gives the address of an empty prefix in a real bucket.
func S3(t testing.TB) string {
	t.Helper()
	return sharedS3.get(t).URL + "/" + strings.ToLower(rand.Text())
}
