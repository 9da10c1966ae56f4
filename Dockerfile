# For grading on macOS and Windows. See docs/how-to/docker.md.
FROM python:3.13-slim
RUN apt-get update && apt-get install -y --no-install-recommends libseccomp2 && rm -rf /var/lib/apt/lists/*
COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src && python -c "import matplotlib.pyplot"
# On a kernel without Landlock, only file modes hide the checks and the course. A directory shared from
# macOS or Windows loses its modes, so it is mounted under /root, which only root can enter.
RUN cd /usr/local/lib/python3.13/site-packages && chmod 700 autograder shared goodfit-*-info /root \
    && mkdir /root/course && ln -s /root/course /course
WORKDIR /course
ENTRYPOINT ["goodfit"]
