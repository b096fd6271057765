package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/temoto/robotstxt"
)

const (
	robotsAgent = "Stemma"
	// maxRobots is as much of a robots.txt as RFC 9309 asks a reader to take.
	maxRobots      = 500 << 10
	robotsKept     = 256
	robotsLifetime = time.Hour
	// A longer Crawl-delay is meant for those who walk a whole site, and would outlast a job.
	maxCrawlDelay = 10 * time.Second
)

// robots is what one site's robots.txt asks of Stemma.
type robots struct {
	rules *robotstxt.Group
	read  time.Time
}

// obeyRobots refuses a link that its site forbids, and slows the client to the pace that the site asks for.
func (w *Web) obeyRobots(ctx context.Context, site *Client, link *url.URL) error {
	if !site.ordinary {
		return nil
	}
	rules, err := w.rulesFor(ctx, site, &url.URL{Scheme: link.Scheme, Host: link.Host, Path: "/robots.txt"})
	if err != nil {
		return err
	}
	if !rules.Test(link.RequestURI()) {
		return &Failure{Problem: fmt.Sprintf("%s asks programs not to fetch this (robots.txt); %s", link.Host, uploadInstead)}
	}
	site.host.Interval = max(site.host.Interval, min(rules.CrawlDelay, maxCrawlDelay))
	return nil
}

func (w *Web) rulesFor(ctx context.Context, site *Client, file *url.URL) (*robotstxt.Group, error) {
	// Of the workers that come to a new site together, the first reads the file for all.
	leave, err := site.joinLine(ctx, file.String())
	if err != nil {
		return nil, err
	}
	defer leave()
	if known, ok := w.robots.Get(file.String()); ok && w.config.Now().Sub(known.read) < robotsLifetime {
		return known.rules, nil
	}
	text, err := w.readRobots(ctx, file)
	if err != nil {
		return nil, err
	}
	rules := parseRobots(text)
	w.robots.Add(file.String(), robots{rules: rules, read: w.config.Now()})
	return rules, nil
}

// readRobots follows RFC 9309: a file that is missing, withheld or behind redirects that lead
// nowhere forbids nothing, and nothing is fetched from a site that fails to answer for it.
func (w *Web) readRobots(ctx context.Context, file *url.URL) (string, error) {
	reply, err := w.follow(file, func(site *Client, hop *url.URL) (answer, error) {
		return site.ask(ctx, question{address: hop.String(), maxBytes: maxRobots, cut: true})
	})
	failure, failed := errors.AsType[*Failure](err)
	_, elsewhere := errors.AsType[*Elsewhere](err)
	switch {
	case elsewhere, failed && !failure.Passing:
		return "", nil
	case err != nil || reply.Status >= http.StatusMultipleChoices:
		return "", err
	}
	text := string(reply.Body)
	if len(text) == maxRobots {
		// Half a rule would cover more than the whole one.
		text = text[:strings.LastIndexAny(text, "\r\n")+1]
	}
	return text, nil
}

// parseRobots leaves out the lines that cannot be read, for each of which the library would refuse the whole file.
func parseRobots(text string) *robotstxt.Group {
	const strayRules = "User-agent: nobody\nAllow: /\n"
	var readable strings.Builder
	readable.WriteString(strayRules)
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\ufeff"), func(r rune) bool { return r == '\r' || r == '\n' }) {
		if _, err := robotstxt.FromString(strayRules + line + "\n"); err == nil {
			readable.WriteString(line + "\n")
		}
	}
	file, err := robotstxt.FromString(readable.String())
	if err != nil {
		return &robotstxt.Group{}
	}
	return file.FindGroup(robotsAgent)
}
