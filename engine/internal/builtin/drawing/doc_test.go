// These tests draw with the plugins models and sprites together.
package drawing_test
