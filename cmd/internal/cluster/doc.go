// Package cluster runs a PostgreSQL server and HAProxy as child processes on
// loopback, for the load generator. It needs Linux, and signals no process but
// those that it started and their children.
package cluster
