// Package scripts holds the tests of the shell scripts in the checkout's
// scripts folder.
package scripts
