package ui

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
)

// AssetPrefix starts the path of every style, script and font.
const AssetPrefix = "/assets/"

//go:embed assets
var assets embed.FS

// assetVersion changes with any asset, so that browsers may keep each for good.
var assetVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	_ = fs.WalkDir(assets, ".", func(path string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
		data, _ := assets.ReadFile(path)
		sum.Write(data)
		return nil
	})
	return hex.EncodeToString(sum.Sum(nil))[:10]
})

func assetPath(name string) string { return AssetPrefix + assetVersion() + "/" + name }

func mountAssets(router *echo.Echo) {
	router.GET(AssetPrefix+":version/*", func(c echo.Context) error {
		name := "assets/" + c.Param("*")
		if info, err := fs.Stat(assets, name); err != nil || info.IsDir() {
			return echo.ErrNotFound
		}
		if c.Param("version") == assetVersion() {
			c.Response().Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		http.ServeFileFS(c.Response(), c.Request(), assets, name)
		return nil
	})
}
