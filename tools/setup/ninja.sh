# shellcheck shell=bash

install_ninja() {
  conda_create "$1" ninja
}
