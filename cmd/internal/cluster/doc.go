// Package cluster runs PostgreSQL, its standbys, PgBouncer and HAProxy as child
// processes on loopback, for the load generator and for tests. It needs Linux,
// and signals no process but those that it started and their children.
package cluster
